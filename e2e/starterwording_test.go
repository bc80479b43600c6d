//go:build linux

package e2e

import (
	"context"
	"net"
	"strings"
	"testing"

	"google.golang.org/grpc"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// An outcomeServer sends the given outcomes on a Play stream, and then reports that the player is idle.
type outcomeServer struct {
	pb.UnimplementedTicTacToeServer
	outcomes []*pb.Outcome
}

func (outcomeServer) GetServerInfo(context.Context, *pb.GetServerInfoRequest) (*pb.GetServerInfoResponse, error) {
	return &pb.GetServerInfoResponse{PageUrl: "http://games.example/"}, nil
}

func (outcomeServer) GetPlayer(context.Context, *pb.GetPlayerRequest) (*pb.GetPlayerResponse, error) {
	return &pb.GetPlayerResponse{Player: &pb.Player{Id: "me", Name: "bot"}}, nil
}

func (outcomeServer) ListGames(context.Context, *pb.ListGamesRequest) (*pb.ListGamesResponse, error) {
	return &pb.ListGamesResponse{}, nil
}

func (s outcomeServer) Play(stream pb.TicTacToe_PlayServer) error {
	for _, outcome := range s.outcomes {
		if err := stream.Send(&pb.PlayResponse{Event: &pb.PlayResponse_Outcome{Outcome: outcome}}); err != nil {
			return err
		}
	}
	err := stream.Send(&pb.PlayResponse{Event: &pb.PlayResponse_Idle{Idle: &pb.Idle{}}})
	<-stream.Context().Done()
	return err
}

func TestStarterBotsDescribeEveryEnding(t *testing.T) {
	const (
		won      = pb.GameStatus_GAME_STATUS_O_WON
		lost     = pb.GameStatus_GAME_STATUS_X_WON
		drew     = pb.GameStatus_GAME_STATUS_DRAW
		canceled = pb.GameStatus_GAME_STATUS_CANCELLED
	)
	var mock outcomeServer
	var want []string
	tested := map[string]bool{}
	for i, c := range []struct {
		status       pb.GameStatus
		reason, line string
	}{
		{won, "LINE", "Won as O against Ann by completing a line"},
		{lost, "LINE", "Lost as O against Ann because they completed a line"},
		{drew, "BOARD_FULL", "Drew as O against Ann because the board is full"},
		{lost, "RESIGNATION", "Lost as O against Ann because I resigned"},
		{won, "RESIGNATION", "Won as O against Ann because they resigned"},
		{lost, "TIMEOUT", "Lost as O against Ann on time"},
		{drew, "AGREEMENT", "Drew as O against Ann by agreement"},
		{won, "ILLEGAL_MOVE", "Won as O against Ann because they made an illegal move"},
		{lost, "ILLEGAL_MOVE", "Lost as O against Ann because I made an illegal move"},
		{won, "WITHDRAWAL", "Won as O against Ann because they left the tournament"},
		{lost, "WITHDRAWAL", "Lost as O against Ann because I left the tournament"},
		{won, "PROGRAM_FAILED", "Won as O against Ann because their program failed"},
		{lost, "PROGRAM_FAILED", "Lost as O against Ann because my program failed"},
		{canceled, "CALLED_OFF", "Canceled game against Ann"},
		{canceled, "TIMEOUT", "Canceled game against Ann"},
	} {
		id := strings.Repeat("g", i+1)
		reason := pb.EndReason(pb.EndReason_value["END_REASON_"+c.reason])
		mock.outcomes = append(mock.outcomes, outcomeAgainst("Ann", id, c.status, reason))
		want = append(want, c.line+": http://games.example/"+id+"\n")
		tested[c.reason] = true
	}
	must.Equal(t, "the number of reasons tested", len(tested), len(pb.EndReason_name)-1)
	mock.outcomes = append(mock.outcomes, outcomeAgainst("Bo\x1b[2J\u202e", "future", won, 99))

	forEachStarter(t, func(t *testing.T, b *starter) {
		listener := must.Do(net.Listen("tcp", "127.0.0.1:0"))(t)
		s := grpc.NewServer()
		pb.RegisterTicTacToeServer(s, mock)
		go func() { _ = s.Serve(listener) }()
		t.Cleanup(s.Stop)
		b.env = append(b.env, "TICTACTOE_TOKEN=unchecked")
		out := b.start(listener.Addr().String()).wait(0)
		wantIn(t, out, want...)
		submatch(t, `(Won as O against Bo.*: http://games.example/future\n)`, out)
		wantNotIn(t, out, "\x1b", "\u202e")
	})
}

func outcomeAgainst(name, id string, status pb.GameStatus, reason pb.EndReason) *pb.Outcome {
	game := &pb.Game{
		Id: id, Status: status, EndReason: reason, X: &pb.Player{Id: "x", Name: name}, O: &pb.Player{Id: "me"},
	}
	return &pb.Outcome{Game: game, Mark: pb.Mark_MARK_O}
}
