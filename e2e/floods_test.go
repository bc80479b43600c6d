//go:build linux

package e2e

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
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
)

// megabytes returns a figure from /proc/PID/status, such as VmRSS.
func (s *server) megabytes(field string) int {
	status := must.Do(os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid)))(s.t)
	return must.Do(strconv.Atoi(string(regexp.MustCompile(field + `:\s*(\d+) kB`).FindSubmatch(status)[1])))(s.t) >> 10
}

// from makes a call seem to come from one of many addresses.
func from(ctx context.Context, i int) context.Context {
	return metadata.AppendToOutgoingContext(ctx, "x-forwarded-for", fmt.Sprintf("192.0.2.%d", i%250))
}

func TestFloodsLeaveRoomForAPlayer(t *testing.T) {
	long(t)
	s := newServer(t, "--trusted-proxy", "127.0.0.1")
	c := s.player("ada")
	full := must.Do(c.CreateGame(t.Context(), client.GameOptions{BothSides: true, Rules: client.Rules{Size: 64}}))(t).Game
	for n := 0; !full.Over(); n++ { // Shifting every other row keeps the columns mixed.
		full = must.Do(c.Move(t.Context(), full, engine.Cell{Row: n / 64, Col: n%64 ^ n/128%2}))(t)
	}

	for _, tt := range []struct {
		name  string
		flood func(t *testing.T)
	}{
		{"5,000 watchers that never read", func(t *testing.T) {
			inParallel(t, 500, func(i int) {
				watcher := pb.NewTicTacToeClient(dial(t, s.addr))
				for j := range int32(10) {
					stream := must.Do(watcher.Watch(from(t.Context(), i), &pb.WatchRequest{GameId: full.ID, AfterVersion: new(int32(i)*8 + j)}))(t)
					must.Do(stream.Recv())(t)
				}
			})
			// Long replays take turns, so by the end of this one the others have all stalled.
			stream := must.Do(s.raw().Watch(t.Context(), &pb.WatchRequest{GameId: full.ID, AfterVersion: new(int32(0))}))(t)
			for range 100 {
				must.Do(stream.Recv())(t)
			}
		}},
		{"64x64 games", func(t *testing.T) {
			inParallel(t, 40, func(i int) {
				flooder := pb.NewTicTacToeClient(dial(t, s.addr))
				ctx := withToken(t.Context(), must.Do(flooder.CreatePlayer(from(t.Context(), i), &pb.CreatePlayerRequest{Name: "x"}))(t).GetToken())
				for range 510 {
					_, _ = flooder.CreateGame(ctx, &pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(64))}})
				}
			})
		}},
		{"replays of a full board", func(t *testing.T) {
			inParallel(t, 32, func(i int) {
				conn := dial(t, s.addr)
				must.Do(pb.NewTicTacToeClient(conn).GetStatus(t.Context(), &pb.GetStatusRequest{GameId: full.ID, IncludeMoves: true}))(t)
				stream := must.Do(pb.NewTicTacToeClient(conn).Watch(from(t.Context(), i), &pb.WatchRequest{GameId: full.ID, AfterVersion: new(int32(0))}))(t)
				for range full.Version {
					must.NoError(t, stream.RecvMsg(&emptypb.Empty{}))
				}
			})
		}},
		{"malformed requests", func(t *testing.T) {
			inParallel(t, 32, func(i int) {
				conn, junk := dial(t, s.addr), make([]byte, 70<<10)
				must.Do(rand.NewChaCha8([32]byte{byte(i)}).Read(junk))(t)
				for j := range 100 {
					garbage := &emptypb.Empty{}
					garbage.ProtoReflect().SetUnknown(junk[:j*len(junk)/99])
					_ = conn.Invoke(t.Context(), pb.TicTacToe_Move_FullMethodName, garbage, garbage, grpc.WaitForReady(true))
					if resp, err := http.Post("http://"+s.http+pb.TicTacToe_Move_FullMethodName, "application/json", strings.NewReader(strings.Repeat("[", j*700))); err == nil {
						_ = resp.Body.Close()
					}
					raw := must.Do(net.Dial("tcp", []string{s.addr, s.http}[j%2]))(t)
					_, _ = io.WriteString(raw, "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"+string(junk[j:j*50+j]))
					_ = raw.Close()
				}
			})
		}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			flooded := make(chan struct{})
			go func() {
				defer close(flooded)
				defer testenv.Recover(t)
				tt.flood(t)
			}()
			var slowest time.Duration
			for last := false; !last; time.Sleep(50 * time.Millisecond) {
				select {
				case <-flooded:
					last = true
				default:
				}
				for game := must.Do(c.CreateGame(t.Context(), client.GameOptions{BothSides: true}))(t).Game; !game.Over(); {
					began := time.Now()
					game = must.Do(c.Move(t.Context(), game, game.EmptyCells()[0]))(t)
					slowest = max(slowest, time.Since(began))
				}
			}
			t.Logf("the peak so far is %d MiB, and the player's slowest move took %v", s.megabytes("VmHWM"), slowest)
			if s.megabytes("VmHWM") >= 512 {
				t.Error("that is too much")
			}
		})
	}
	eventually(t, "the memory to return", func() bool { return s.megabytes("VmRSS") < 100 })
	t.Logf("afterwards: %d MiB", s.megabytes("VmRSS"))
}
