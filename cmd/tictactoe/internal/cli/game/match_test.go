package game_test

import (
	"context"
	"net"
	"strings"
	"testing"

	"google.golang.org/grpc"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestMatchPairsPlayersWithSameRules(t *testing.T) {
	sh := clitest.NewShell(t)
	sh.Serve()
	first, second := sh.Start("match --size 1"), sh.Start("match --size 1 --win 1 --name bo")
	first.Type("a1")
	second.Type("a1")
	both := first.Wait(cli.ExitSuccess).Stdout.String() + second.Wait(cli.ExitSuccess).Stdout.String()
	must.Equal(t, "the results", strings.Count(both, "(X) won"), 2)
	must.Equal(t, "the winners", strings.Count(both, "You (X) won"), 1)
}

// A lateMatcher is a fake server that finds an opponent just as the caller cancels its matchmaking request.
type lateMatcher struct {
	pb.UnimplementedTicTacToeServer
	// requestIDs receives the id of each matchmaking request.
	requestIDs chan string
}

func (lateMatcher) GetServerInfo(context.Context, *pb.GetServerInfoRequest) (*pb.GetServerInfoResponse, error) {
	return &pb.GetServerInfoResponse{}, nil
}

func (lateMatcher) GetPlayer(context.Context, *pb.GetPlayerRequest) (*pb.GetPlayerResponse, error) {
	return &pb.GetPlayerResponse{}, nil
}

func (m lateMatcher) FindMatch(ctx context.Context, req *pb.FindMatchRequest) (*pb.FindMatchResponse, error) {
	m.requestIDs <- req.GetRequestId()
	<-ctx.Done()
	return nil, ctx.Err()
}

func (lateMatcher) CancelFindMatch(
	_ context.Context, req *pb.CancelFindMatchRequest,
) (*pb.CancelFindMatchResponse, error) {
	return &pb.CancelFindMatchResponse{Game: &pb.Game{Id: "game-of-" + req.GetRequestId()}, Mark: pb.Mark_MARK_X}, nil
}

func TestMatchCanceledTooLatePrintsGameID(t *testing.T) {
	listener := must.Do(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))(t)
	matcher, s := lateMatcher{requestIDs: make(chan string, 1)}, grpc.NewServer()
	pb.RegisterTicTacToeServer(s, matcher)
	go func() { _ = s.Serve(listener) }()
	defer s.Stop()

	match := clitest.NewShell(t).Start("match --server %s --token ttt_any", listener.Addr())
	requestID := wait.Receive(t, "the matchmaking request", matcher.requestIDs)
	match.Interrupt().Wait(cli.ExitSuccess)
	match.Stderr.Contains("An opponent was found just as you canceled", "game-of-"+requestID)
}
