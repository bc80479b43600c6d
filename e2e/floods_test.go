//go:build linux

package e2e

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

const (
	// movesDuringFlood is how many moves a player must complete while every worker of a flood is running.
	movesDuringFlood = 100
	// These bound the server's memory, in MiB.
	peakMemoryLimit, idleMemoryLimit = 512, 100
)

// A flood is a load from many workers. Each takes at least minSteps, and then keeps going
// until the player has finished, so the player cannot succeed by outlasting the flood.
type flood struct {
	name              string
	workers, minSteps int
	// prepare, if set, runs before the workers start.
	prepare func(t *testing.T)
	// newWorker connects worker i, and returns the function that takes its steps.
	newWorker func(t *testing.T, i int) (step func(n int))
}

func TestFloodsLeaveRoomForAPlayer(t *testing.T) {
	testenv.Long(t)
	// The race detector would multiply the memory that this test measures.
	program, metrics := buildWithoutRaceDetector(t), testenv.FreeAddr(t)
	s := newServerOf(t, program, "--trusted-proxy", "127.0.0.1", "--metrics", metrics)
	c := s.player("ada")
	full := playLongestGame(t, c)

	floods := []flood{stalledWatchers(s, metrics, full), largeGames(s), fullReplays(s, full), malformedRequests(s)}
	for _, f := range floods {
		t.Run(f.name, func(t *testing.T) {
			f.playThrough(t, c)
			peak := s.megabytes(t, "VmHWM")
			t.Logf("the peak memory so far is %d MiB", peak)
			if peak >= peakMemoryLimit {
				t.Errorf("the server used %d MiB, want under %d", peak, peakMemoryLimit)
			}
		})
	}

	// The server returns memory after 70 idle seconds, during which other tests can run.
	// Package main checks that schedule in simulated time.
	t.Parallel()
	if !wait.Poll(wait.TestTimeout, func() bool { return s.megabytes(t, "VmRSS") < idleMemoryLimit }) {
		t.Errorf("the idle server still uses %d MiB, want under %d", s.megabytes(t, "VmRSS"), idleMemoryLimit)
	}
	t.Logf("afterwards: %d MiB", s.megabytes(t, "VmRSS"))
}

// playLongestGame fills the largest board.
func playLongestGame(t *testing.T, c *client.Client) client.Game {
	ctx := wait.Context(t)
	game := must.Do(c.CreateGame(ctx, client.GameOptions{BothSides: true, Rules: client.Rules{Size: 64}}))(t).Game
	for n := 0; !game.Over(); n++ { // Shifting every other row keeps the columns mixed.
		game = must.Do(c.Move(ctx, game, engine.Cell{Row: n / 64, Col: n%64 ^ n/128%2}))(t)
	}
	return game
}

// playThrough runs the flood, and plays games from its start to its end.
func (f flood) playThrough(t *testing.T, player *client.Client) {
	var running, movesMade atomic.Int32
	var ended atomic.Bool
	go func() {
		defer ended.Store(true)
		defer testenv.Recover(t)
		f.run(t, &running, func() bool { return movesMade.Load() >= movesDuringFlood || t.Failed() })
	}()
	t.Cleanup(func() { wait.Until(t, "the flood to end", ended.Load) })

	atFullStrength := func() bool { return int(running.Load()) == f.workers }
	ctx := wait.Context(t)
	var slowest time.Duration
	for last := false; !last; time.Sleep(50 * time.Millisecond) {
		last = ended.Load()
		for game := must.Do(player.CreateGame(ctx, client.GameOptions{BothSides: true}))(t).Game; !game.Over(); {
			began, beganInFlood := time.Now(), atFullStrength()
			game = must.Do(player.Move(ctx, game, game.EmptyCells()[0]))(t)
			slowest = max(slowest, time.Since(began))
			if beganInFlood && atFullStrength() {
				movesMade.Add(1)
			}
		}
	}
	t.Logf("the player made %d moves during the flood, and the slowest move took %v", movesMade.Load(), slowest)
	if movesMade.Load() < movesDuringFlood {
		t.Errorf("the player made %d moves during the flood, want at least %d", movesMade.Load(), movesDuringFlood)
	}
}

// run counts the workers that are running, and returns when all have stopped.
func (f flood) run(t *testing.T, running *atomic.Int32, playerIsDone func() bool) {
	if f.prepare != nil {
		f.prepare(t)
	}
	deadline := time.Now().Add(wait.Timeout)
	inParallel(t, f.workers, func(i int) {
		step := f.newWorker(t, i)
		running.Add(1)
		defer running.Add(-1)
		for n := 0; n < f.minSteps || !playerIsDone() && time.Now().Before(deadline); n++ {
			step(n)
		}
	})
}

func stalledWatchers(s *server, metrics string, full client.Game) flood {
	const connections, streamsEach = 500, 10
	return flood{
		name: "5,000 watchers that never read", workers: 1, minSteps: 1,
		prepare: func(t *testing.T) {
			inParallel(t, connections, func(i int) {
				watcher, ctx := pb.NewTicTacToeClient(dial(t, s.addr)), from(wait.Context(t), i)
				for j := range int32(streamsEach) {
					req := &pb.WatchRequest{GameId: full.ID, AfterVersion: new(int32(i)*8 + j)}
					must.Do(watcher.Watch(ctx, req, grpc.WaitForReady(true)))(t)
				}
			})
			// A stream's first reply cannot show that it was admitted, because that reply may be waiting
			// behind the unread replies of its connection.
			wait.Until(t, "the server to admit every watcher", func() bool {
				return admittedWatchers(t, metrics) == connections*streamsEach
			})
		},
		// Long replays are queued, so by the end of this one the others have all stalled.
		newWorker: func(t *testing.T, i int) func(int) {
			conn := dial(t, s.addr)
			return func(int) { replay(from(wait.Context(t), i), t, conn, full.ID, 100) }
		},
	}
}

// admittedWatchers counts the Watch streams that are open, or that the server has closed for stalling.
func admittedWatchers(t *testing.T, metrics string) (total int) {
	const open = `tictactoe_watchers`
	const closed = `tictactoe_call_seconds_count\{code="(?:Canceled|Unavailable)",method="Watch"\}`
	series := regexp.MustCompile(`(?m)^(?:` + open + `|` + closed + `) (\d+)$`)
	for _, match := range series.FindAllStringSubmatch(get(t, "http://"+metrics+"/metrics"), -1) {
		total += must.Do(strconv.Atoi(match[1]))(t)
	}
	return total
}

func largeGames(s *server) flood {
	return flood{name: "64x64 games", workers: 40, minSteps: 510, newWorker: func(t *testing.T, i int) func(int) {
		flooder, ctx := pb.NewTicTacToeClient(dial(t, s.addr)), wait.Context(t)
		player := must.Do(flooder.CreatePlayer(from(ctx, i), &pb.CreatePlayerRequest{Name: "x"}))(t)
		ctx = withToken(ctx, player.GetToken())
		return func(int) {
			_, _ = flooder.CreateGame(ctx, &pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(64))}})
		}
	}}
}

func fullReplays(s *server, full client.Game) flood {
	req := &pb.GetStatusRequest{GameId: full.ID, IncludeMoves: true}
	newWorker := func(t *testing.T, i int) func(int) {
		conn, ctx := dial(t, s.addr), wait.Context(t)
		return func(int) {
			must.Do(pb.NewTicTacToeClient(conn).GetStatus(ctx, req))(t)
			replay(from(ctx, i), t, conn, full.ID, full.Version)
		}
	}
	return flood{name: "replays of a full board", workers: 32, minSteps: 1, newWorker: newWorker}
}

func malformedRequests(s *server) flood {
	const sizes = 100
	moveURL := "http://" + s.http + pb.TicTacToe_Move_FullMethodName
	newWorker := func(t *testing.T, i int) func(int) {
		conn, ctx, junk := dial(t, s.addr), wait.Context(t), make([]byte, 70<<10)
		must.Do(rand.NewChaCha8([32]byte{byte(i)}).Read(junk))(t)
		return func(n int) {
			j := n % sizes
			garbage := &emptypb.Empty{}
			garbage.ProtoReflect().SetUnknown(junk[:j*len(junk)/(sizes-1)])
			_ = conn.Invoke(ctx, pb.TicTacToe_Move_FullMethodName, garbage, garbage, grpc.WaitForReady(true))
			body := strings.NewReader(strings.Repeat("[", j*700))
			if resp, err := httpClient.Post(moveURL, "application/json", body); err == nil {
				_ = resp.Body.Close()
			}
			raw := must.Do(net.Dial("tcp", []string{s.addr, s.http}[j%2]))(t)
			_, _ = io.WriteString(raw, "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"+string(junk[j:j*50+j]))
			_ = raw.Close()
		}
	}
	return flood{name: "malformed requests", workers: 32, minSteps: sizes, newWorker: newWorker}
}

// replay reads the first versions of a game without decoding them.
func replay(ctx context.Context, t *testing.T, conn *grpc.ClientConn, id string, versions int) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	req := &pb.WatchRequest{GameId: id, AfterVersion: new(int32(0))}
	stream := must.Do(pb.NewTicTacToeClient(conn).Watch(ctx, req))(t)
	for range versions {
		must.NoError(t, stream.RecvMsg(&emptypb.Empty{}))
	}
}

// from makes a call seem to come from one of many addresses.
func from(ctx context.Context, i int) context.Context {
	return metadata.AppendToOutgoingContext(ctx, "x-forwarded-for", fmt.Sprintf("192.0.2.%d", i%250))
}

// megabytes returns a figure from /proc/PID/status, such as VmRSS.
func (s *server) megabytes(t *testing.T, field string) int {
	status := must.Do(os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid)))(t)
	return must.Do(strconv.Atoi(submatch(t, field+`:\s*(\d+) kB`, string(status))))(t) >> 10
}
