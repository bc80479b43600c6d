package e2e

import (
	"context"
	"net"
	"strings"
	"syscall"
	"testing"

	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// A failover is a fixture with two servers, a PostgreSQL primary and its standby, and a game that has been replicated.
type failover struct {
	*testing.T
	db      *testenv.Pair
	servers [2]*server
	player  *client.Client
	ctx     context.Context
	game    client.Game
}

func newFailover(t *testing.T, synchronous bool) *failover {
	testenv.Long(t)
	t.Parallel()
	f := &failover{T: t, db: testenv.PostgresPair(t, synchronous)}
	f.servers = [2]*server{newServer(t, "--db", f.db.URL), newServer(t, "--db", f.db.URL)}
	f.player = f.servers[0].player("ada")
	f.ctx = withToken(wait.Context(t), f.player.Token())
	f.game = must.Do(f.player.CreateGame(wait.Context(t), client.GameOptions{BothSides: true}))(t).Game
	f.db.AwaitStandby()
	return f
}

// move plays a cell in the top row through server number on. It does not retry.
func (f *failover) move(on int, col, number int32) (*pb.Game, error) {
	req := &pb.MoveRequest{GameId: f.game.ID, Row: new(int32(0)), Col: &col, MoveNumber: number}
	resp, err := f.servers[on].raw().Move(f.ctx, req)
	return resp.GetGame(), err
}

func TestServersAdoptHistoryOfPromotedStandby(t *testing.T) {
	f := newFailover(t, false)
	stream := must.Do(f.servers[1].raw().Watch(f.ctx, &pb.WatchRequest{GameId: f.game.ID}))(t)
	must.Do(stream.Recv())(t)
	f.db.StopStandby()
	lost := must.Do(f.move(0, 0, 1))(t)
	must.Do(stream.Recv())(t)
	f.db.Crash()
	f.db.StartStandby()
	f.db.Promote()

	if _, err := stream.Recv(); reasonOf(err) != "UNKNOWN_VERSION" {
		t.Errorf("a watcher that saw the lost move got %v, want UNKNOWN_VERSION", err)
	}
	moveWithRetry := func(on int, col, number int32) (game *pb.Game, err error) {
		wait.Until(t, "a result other than TRY_AGAIN", func() bool {
			game, err = f.move(on, col, number)
			return reasonOf(err) != "TRY_AGAIN"
		})
		return game, err
	}
	if _, err := moveWithRetry(1, 1, 2); reasonOf(err) != "STALE_MOVE" {
		t.Errorf("the move after the lost move got %v, want STALE_MOVE", err)
	}
	again := must.Do(moveWithRetry(0, 0, 1))(t)
	if !again.GetUpdateTime().AsTime().After(lost.GetUpdateTime().AsTime()) {
		t.Errorf("a retry of the lost move got %v, want a newly stored move", again)
	}
	if game := must.Do(moveWithRetry(1, 1, 2))(t); game.GetRows()[0] != "XO." {
		t.Errorf("got %v, want the top row \"XO.\"", game)
	}
}

func TestMoveIsHiddenUntilSynchronousStandbyHasIt(t *testing.T) {
	f := newFailover(t, true)
	wantHidden := func(when string) {
		for on, s := range f.servers {
			if game, err := f.move(on, 0, 1); reasonOf(err) != "TRY_AGAIN" {
				t.Errorf("%s, Move got %v, %v; want TRY_AGAIN", when, game, err)
			}
			status, err := s.raw().GetStatus(f.ctx, &pb.GetStatusRequest{GameId: f.game.ID})
			if status.GetGame().GetMoveCount() > 0 {
				t.Errorf("%s, GetStatus got %v, %v; want no moves", when, status, err)
			}
		}
	}
	req := &pb.WatchRequest{GameId: f.game.ID, AfterVersion: new(int32(1))}
	stream := must.Do(f.servers[1].raw().Watch(f.ctx, req))(t)
	f.db.StopStandby()
	wantHidden("with the standby stopped")
	f.db.Crash()
	f.db.Start()
	wantHidden("after the primary's restart")

	f.db.Crash()
	f.db.StartStandby()
	f.db.Promote()
	f.db.RebuildStandby()
	made := must.Do(f.player.Move(wait.Context(t), f.game, engine.Cell{Col: 2}))(t)
	if seen, err := stream.Recv(); reasonOf(err) != "TRY_AGAIN" {
		must.Equal(t, "the board that the watcher saw", must.Do(seen, err)(t).GetGame().GetRows(), made.Rows)
	}
}

func TestServerFindsPrimary(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	db := testenv.PostgresPair(t, false)
	silent := must.Do(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer silent.Close()
	balancer := newTCPProxy(t, db.Addr())
	s := newServer(t, "--db", db.URLAt(silent.Addr().String(), balancer.Addr().String()))
	c := s.player("ada")

	balancer.target.Store(new(db.StandbyAddr()))
	balancer.cut()
	s.expect("read only")
	s.awaitHealth(grpc_health_v1.HealthCheckResponse_NOT_SERVING)
	balancer.target.Store(new(db.Addr()))
	s.awaitHealth(grpc_health_v1.HealthCheckResponse_SERVING)
	must.Do(c.Game(wait.Context(t), must.Do(c.CreateGame(wait.Context(t), client.GameOptions{}))(t).Game.ID))(t)

	balancer.dropReplies.Store(true) // The database stops responding.
	s.signal(syscall.SIGTERM)
	if log := s.wait(0); strings.Contains(log, "hunter2") {
		t.Errorf("the password appears in the log:\n%s", log)
	}
}
