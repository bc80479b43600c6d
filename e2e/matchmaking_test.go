package e2e

import (
	"context"
	"net"
	"os"
	"testing"

	"google.golang.org/grpc"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// A lateMatcher pairs a search in the moment that its caller hangs up.
type lateMatcher struct {
	impostor
	// searches receives the request id of each search.
	searches chan string
}

func (lateMatcher) GetPlayer(context.Context, *pb.GetPlayerRequest) (*pb.GetPlayerResponse, error) {
	return &pb.GetPlayerResponse{}, nil
}

func (m lateMatcher) FindMatch(ctx context.Context, req *pb.FindMatchRequest) (*pb.FindMatchResponse, error) {
	m.searches <- req.GetRequestId()
	<-ctx.Done()
	return nil, ctx.Err()
}

func (lateMatcher) CancelFindMatch(
	_ context.Context, req *pb.CancelFindMatchRequest,
) (*pb.CancelFindMatchResponse, error) {
	return &pb.CancelFindMatchResponse{Game: &pb.Game{Id: "game-of-" + req.GetRequestId()}, Mark: pb.Mark_MARK_X}, nil
}

func TestAMatchThatIsStoppedTooLateNamesItsGame(t *testing.T) {
	t.Parallel()
	listener := must.Do(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))(t)
	matcher, s := lateMatcher{searches: make(chan string, 1)}, grpc.NewServer()
	pb.RegisterTicTacToeServer(s, matcher)
	go func() { _ = s.Serve(listener) }()
	defer s.Stop()

	p := newAccount(t).start("match", "--server", listener.Addr().String(), "--token", "ttt_any")
	requestID := wait.Receive(t, "the search", matcher.searches)
	p.signal(os.Interrupt)
	wantIn(t, p.wait(0), "An opponent came just as you stopped", "game-of-"+requestID)
}
