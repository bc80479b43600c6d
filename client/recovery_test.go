package client_test

import (
	"context"
	"errors"
	"iter"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// liveServer serves one game that never ends. Its version is one more than the number of the last move.
type liveServer struct {
	pb.UnimplementedTicTacToeServer
	// moveDelay is how long Move takes, and heartbeatDelay is how late each heartbeat after the first is.
	moveDelay, heartbeatDelay time.Duration
	// turn is the turn that each Play stream sends.
	turn *pb.Turn

	// failedMoves is the number of moves that fail as they would if a proxy could not forward them.
	failedMoves                      atomic.Int32
	databaseDown                     atomic.Bool
	lastMove, moves, watches, probes atomic.Int32
}

func (s *liveServer) GetServerInfo(context.Context, *pb.GetServerInfoRequest) (*pb.GetServerInfoResponse, error) {
	s.probes.Add(1)
	return &pb.GetServerInfoResponse{}, nil
}

func (s *liveServer) Move(_ context.Context, req *pb.MoveRequest) (*pb.MoveResponse, error) {
	s.moves.Add(1)
	if s.failedMoves.Add(-1) >= 0 {
		return nil, status.Error(codes.Unavailable, "bad gateway")
	}
	time.Sleep(s.moveDelay)
	s.lastMove.Store(req.GetMoveNumber())
	return &pb.MoveResponse{}, nil
}

func (s *liveServer) Watch(req *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error {
	s.watches.Add(1)
	var heartbeatDue time.Time
	for sent := req.GetAfterVersion(); stream.Context().Err() == nil; time.Sleep(10 * time.Millisecond) {
		for sent <= s.lastMove.Load() {
			sent++
			_ = stream.Send(&pb.WatchResponse{Event: &pb.WatchResponse_Game{Game: &pb.Game{Version: sent}}})
		}
		if !time.Now().Before(heartbeatDue) {
			beat := &pb.Heartbeat{ServerTime: timestamppb.Now(), DatabaseUnavailable: s.databaseDown.Load()}
			_ = stream.Send(&pb.WatchResponse{Event: &pb.WatchResponse_Heartbeat{Heartbeat: beat}})
			heartbeatDue = time.Now().Add(req.GetHeartbeat().AsDuration() + s.heartbeatDelay)
		}
	}
	return stream.Context().Err()
}

// Play sends the turn, and reports Idle when it has received a move.
func (s *liveServer) Play(stream grpc.BidiStreamingServer[pb.PlayRequest, pb.PlayResponse]) error {
	_ = stream.Send(&pb.PlayResponse{Event: &pb.PlayResponse_Turn{Turn: s.turn}})
	if _, err := stream.Recv(); err != nil {
		return err
	}
	return stream.Send(&pb.PlayResponse{Event: &pb.PlayResponse_Idle{Idle: &pb.Idle{}}})
}

// watchInBackground returns a channel that receives the time at which each version arrives.
func watchInBackground(t *testing.T, c *client.Client) <-chan time.Time {
	arrivals := make(chan time.Time, 100)
	go func() {
		for _, err := range c.Watch(t.Context(), "id", client.WatchOptions{}) {
			if err == nil {
				arrivals <- time.Now()
			}
		}
	}()
	return arrivals
}

func makeMove(t *testing.T, c *client.Client, number int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	must.Do(c.Move(ctx, client.Game{MoveCount: number - 1}, engine.Cell{}))(t)
}

func wantWithin(t *testing.T, what string, got time.Time, from time.Time, limit time.Duration) {
	t.Helper()
	if took := got.Sub(from); took < 0 || took > limit {
		t.Errorf("%s took %v, want between 0 and %v", what, took, limit)
	}
}

// recoveryLimit is the time in which the client must recover after the network has returned.
const recoveryLimit = 1500 * time.Millisecond

func TestMoveAndWatchRecoverFromDeadConnections(t *testing.T) {
	// The pauses begin a drop at different times between two heartbeats.
	pauses := []time.Duration{2100 * time.Millisecond, 2500 * time.Millisecond, 2900 * time.Millisecond}
	for _, drop := range []time.Duration{3 * time.Second, 4 * time.Second, 17 * time.Second, 47 * time.Second} {
		for _, pause := range pauses {
			synctest.Test(t, func(t *testing.T) {
				n := &network{roundTrip: 50 * time.Millisecond}
				c := n.connect(t, &liveServer{})
				arrivals := watchInBackground(t, c)
				<-arrivals
				for i := range 3 { // An earlier drop must not delay the recovery from the next.
					time.Sleep(pause)
					dropped, returned := time.Now(), time.Now().Add(drop)
					n.drop(drop)
					makeMove(t, c, i+1)
					wantWithin(t, "the move", time.Now(), returned, recoveryLimit)
					wantWithin(t, "the next snapshot", <-arrivals, returned, recoveryLimit)
					time.Sleep(recoveryLimit)

					changes := n.reported()[2*i:]
					if len(changes) != 2 || !errors.Is(changes[0].err, client.ErrUnavailable) || changes[1].err != nil {
						t.Fatalf("OnConnection got %v, want ErrUnavailable and nil", changes)
					}
					wantWithin(t, "the warning", changes[0].at, dropped, 2600*time.Millisecond)
					wantWithin(t, "the end of the warning", changes[1].at, returned, recoveryLimit)
				}
			})
		}
	}
}

func TestCallWithoutWatchRecoversFromDeadConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := &network{}
		c := n.connect(t, &liveServer{})
		for number := 1; number <= 2; number++ { // The first connection is dead from the start.
			returned := time.Now().Add(3 * time.Second)
			n.drop(3 * time.Second)
			makeMove(t, c, number)
			wantWithin(t, "the move", time.Now(), returned, recoveryLimit)
		}
	})
}

func TestPlayProbesOnlyInTimedGames(t *testing.T) {
	game, minute := &pb.Game{Id: "id", Version: 1}, durationpb.New(time.Minute)
	for name, test := range map[string]struct {
		turn  *pb.Turn
		timed bool
	}{
		"clock":              {&pb.Turn{Game: game, TimeLeft: minute, ClockLeft: minute}, true},
		"short move timeout": {&pb.Turn{Game: game, TimeLeft: durationpb.New(20 * time.Second)}, true},
		"long move timeout":  {&pb.Turn{Game: game, TimeLeft: minute}, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			n, server := &network{}, &liveServer{turn: test.turn}
			var returned time.Time
			choose := func(context.Context, client.Game) (engine.Cell, error) {
				time.Sleep(5 * time.Second)
				must.Equal(t, name+": whether the client has probed", server.probes.Load() > 0, test.timed)
				returned = time.Now().Add(3 * time.Second)
				n.drop(3 * time.Second)
				return engine.Cell{}, nil
			}
			must.NoError(t, n.connect(t, server).Play(t.Context(), choose, client.PlayOptions{UntilIdle: true}))
			if test.timed {
				wantWithin(t, name+": the move", time.Now(), returned, recoveryLimit)
			}
		})
	}
}

func TestSlowLinkKeepsItsConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n, server := &network{roundTrip: 3 * time.Second}, &liveServer{}
		c := n.connect(t, server)
		makeMove(t, c, 1)
		arrivals := watchInBackground(t, c)
		<-arrivals
		dials := n.dials.Load()
		for number := 2; number <= 20; number++ {
			began := time.Now()
			makeMove(t, c, number)
			must.Equal(t, "the time of a move", time.Since(began), n.roundTrip)
		}
		must.Equal(t, "the number of Watch streams", server.watches.Load(), 1)
		must.Equal(t, "the number of Move calls", server.moves.Load(), 20)
		must.Equal(t, "the number of connections opened during the game", n.dials.Load()-dials, 0)
		must.Equal(t, "the number of calls to OnConnection", len(n.reported()), 0)
	})
}

func TestSlowCallsShareProbesAndAreNotRestarted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n, server := &network{roundTrip: 50 * time.Millisecond}, &liveServer{moveDelay: 20 * time.Second}
		c := n.connect(t, server)
		var wg sync.WaitGroup
		for range 300 {
			wg.Go(func() { makeMove(t, c, 1) })
		}
		wg.Wait()
		must.Equal(t, "the number of Move calls", server.moves.Load(), 300)
		must.Equal(t, "the number of probes", server.probes.Load(), 2)
		must.Equal(t, "the number of connections", n.dials.Load(), 1)
	})
}

func TestLateHeartbeatsDoNotCauseReconnectLoop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// The delay is chosen so that no heartbeat arrives at the same instant as a grace period ends.
		n, server := &network{}, &liveServer{heartbeatDelay: 3300 * time.Millisecond, moveDelay: 15 * time.Second}
		c := n.connect(t, server)
		watchInBackground(t, c)
		began := time.Now()
		makeMove(t, c, 1)
		wantWithin(t, "the slow move", time.Now(), began, time.Minute)
		time.Sleep(time.Until(began.Add(5 * time.Minute)))
		if dials := n.dials.Load(); dials > 10 {
			t.Errorf("the client opened %d connections in five minutes, want at most 10", dials)
		}
	})
}

func TestFailedCallReopensStreamsOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n, server := &network{}, &liveServer{}
		c := n.connect(t, server)
		arrivals := watchInBackground(t, c)
		<-arrivals
		server.failedMoves.Store(4)
		makeMove(t, c, 1)
		<-arrivals
		must.Equal(t, "the number of Watch streams", server.watches.Load(), 2)
	})
}

func TestManyFailedCallsReopenStreamsRarely(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n, server := &network{}, &liveServer{}
		c := n.connect(t, server)
		<-watchInBackground(t, c)
		for began := time.Now(); time.Since(began) < 9*time.Second; time.Sleep(200 * time.Millisecond) {
			server.failedMoves.Store(1)
			makeMove(t, c, 0)
		}
		must.Equal(t, "the number of Watch streams", server.watches.Load(), 3)
	})
}

func TestClosingDuringOutageReportsNoReconnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := &network{}
		c := n.connect(t, &liveServer{})
		makeMove(t, c, 1)
		n.drop(time.Hour)
		ctx, cancel := context.WithTimeout(t.Context(), 4*time.Second)
		defer cancel()
		if _, err := c.Move(ctx, client.Game{}, engine.Cell{}); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("got %v, want the move to time out", err)
		}
		must.NoError(t, c.Close())
		time.Sleep(time.Second)
		must.Equal(t, "the number of reports", len(n.reported()), 1)
	})
}

func TestOutageEndsWhenLastLaggingWatchStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n, server := &network{}, &liveServer{}
		c := n.connect(t, server)
		ctx, cancel := context.WithCancel(t.Context())
		next, stop := iter.Pull2(c.Watch(ctx, "id", client.WatchOptions{}))
		defer stop()
		_, err, _ := next()
		must.NoError(t, err)
		n.drop(3 * time.Second)
		server.lastMove.Store(1)
		_, err, _ = next() // The watch has reconnected, but has not read its first heartbeat.
		must.NoError(t, err)
		makeMove(t, c, 1)
		must.Equal(t, "the number of reports while the watch is behind", len(n.reported()), 1)
		cancel()
		for _, _, more := next(); more; _, _, more = next() {
			continue
		}
		must.Equal(t, "the number of reports after the watch has stopped", len(n.reported()), 2)
	})
}

func TestDatabaseOutageIsReportedUntilHeartbeatEndsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n, server := &network{}, &liveServer{}
		c := n.connect(t, server)
		<-watchInBackground(t, c)
		server.databaseDown.Store(true)
		time.Sleep(5 * time.Second)
		must.Do(c.ServerInfo(t.Context()))(t) // This call succeeds without the database.
		n.drop(3 * time.Second)
		time.Sleep(10 * time.Second)
		server.databaseDown.Store(false)
		time.Sleep(2 * time.Second)

		var got []string
		for _, change := range n.reported() {
			switch {
			case errors.Is(change.err, client.ErrDatabaseUnavailable):
				got = append(got, "database")
			case errors.Is(change.err, client.ErrUnavailable):
				got = append(got, "network")
			default:
				got = append(got, "available")
			}
		}
		must.Equal(t, "the reports", got, []string{"database", "network", "database", "available"})
	})
}

func TestReconnectionIsReportedAfterDeadlineIsExtended(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := &extendingServer{restartingServer{began: time.Now()}}
		game := client.Game{ID: "id", Version: 2, Deadline: server.began.Add(time.Minute)}
		var c *client.Client
		var deadlines []time.Duration
		c = inMemory(t, server, client.Config{OnConnection: func(error) {
			deadlines = append(deadlines, c.Deadline(game).Sub(server.began))
		}})
		for _, err := range c.Watch(t.Context(), "id", client.WatchOptions{}) {
			must.NoError(t, err)
			must.Do(c.Game(t.Context(), "id"))(t) // Another call's success must not end the outage either.
		}
		must.Equal(t, "the deadline at each report", deadlines, []time.Duration{time.Minute, 80 * time.Second})
	})
}

// extendingServer restarts once. It then sends a new version before the heartbeat that extends its deadline.
type extendingServer struct{ restartingServer }

func (e *extendingServer) Watch(req *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error {
	_ = stream.Send(&pb.WatchResponse{Event: &pb.WatchResponse_Game{Game: e.game(req.GetAfterVersion() + 1)}})
	if req.AfterVersion == nil {
		return status.Error(codes.Unavailable, "restarting")
	}
	beat := &pb.Heartbeat{ServerTime: timestamppb.Now(), Deadline: e.at(80 * time.Second)}
	return stream.Send(&pb.WatchResponse{Event: &pb.WatchResponse_Heartbeat{Heartbeat: beat}})
}
