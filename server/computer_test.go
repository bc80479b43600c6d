package server_test

import (
	"context"
	"strings"
	"testing"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

func TestComputerPlaysManyGamesConcurrently(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		results := f.concurrently(30, func(i int) error {
			me := pb.Mark(1 + i%2)
			hard := &pb.CreateGameRequest_Computer{Computer: pb.ComputerLevel_COMPUTER_LEVEL_HARD}
			id := f.createGame(f.x, &pb.CreateGameRequest{Mark: me, Opponent: hard}).GetId()
			ctx, cancel := context.WithCancel(f.x)
			defer cancel()
			stream := must.Do(f.Watch(ctx, &pb.WatchRequest{GameId: id, AfterVersion: new(int32(0))}))(f)
			for {
				game := must.Do(stream.Recv())(f).GetGame()
				won := game.GetEndReason() == pb.EndReason_END_REASON_LINE && game.GetLastMove().GetMark() == me
				if game.GetVersion() != game.GetMoveCount()+1 || won {
					f.Errorf("got %v, want one version for each move and no win against the hard level", game)
				}
				if game.GetTurn() == pb.Mark_MARK_UNSPECIFIED {
					return nil
				}
				free := int32(strings.Index(strings.Join(game.GetRows(), ""), "."))
				if game.GetTurn() == me {
					req := &pb.MoveRequest{GameId: game.GetId(), Row: new(free / 3), Col: new(free % 3)}
					must.Do(f.Move(ctx, req))(f)
				}
			}
		})
		if results["OK"] != 30 {
			f.Errorf("got %v, want 30 OK", results)
		}
	})
}

func TestComputerCanBeDisabled(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	easy := &pb.CreateGameRequest_Computer{Computer: pb.ComputerLevel_COMPUTER_LEVEL_EASY}
	req := &pb.CreateGameRequest{Opponent: easy, RequestId: "before"}
	id := f.createGame(f.x, req).GetId()
	f.config.NoComputer = true
	f.restart()

	must.Do(f.CreateGame(f.x, req))(t) // This succeeds because it is a retry.
	must.Do(f.Move(f.x, move(id, "a1", 1)))(t)
	must.Do(must.Do(f.Watch(f.x, &pb.WatchRequest{GameId: id, AfterVersion: new(int32(2))}))(t).Recv())(t)
	must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: id}))(t)
	req.RequestId = "after"
	f.want(errOf(f.CreateGame(f.x, req)), "FailedPrecondition COMPUTER_DISABLED")
	f.want(errOf(f.Rematch(f.x, &pb.RematchRequest{GameId: id})), "FailedPrecondition COMPUTER_DISABLED")
	f.want(errOf(f.Analyze(f.x, &pb.AnalyzeRequest{GameId: id})), "FailedPrecondition COMPUTER_DISABLED")
	if !must.Do(f.GetServerInfo(f.x, &pb.GetServerInfoRequest{}))(t).GetComputerDisabled() {
		f.Error("GetServerInfo does not report that the computer is disabled")
	}
}
