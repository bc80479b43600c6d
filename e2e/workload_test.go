//go:build linux

package e2e

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

const (
	groups    = 14
	boardSize = 4
	// A call is given up sooner than a pause may end, to be made again elsewhere.
	callTimeout = time.Second
)

// A workload plays games in several groups, each call on any server, and keeps
// all that it sees.
type workload struct {
	*cluster
	began                time.Time
	answers, tournaments atomic.Int64
	stopping             atomic.Bool
	running              sync.WaitGroup
	groups               [groups]group
}

// A group is three players, who go from one game to the next.
type group struct {
	*workload
	players [3]player
	games   []*history
}

type player struct {
	id  string
	ctx context.Context
}

func startWorkload(c *cluster) *workload {
	w := &workload{cluster: c, began: time.Now()}
	for i := range w.groups {
		t := &w.groups[i]
		t.workload = w
		for j := range t.players {
			resp := must.Do(c.clients[0].CreatePlayer(wait.Context(c), &pb.CreatePlayerRequest{Name: "player"}))(c)
			t.players[j] = player{resp.GetPlayer().GetId(), withToken(c.Context(), resp.GetToken())}
		}
		w.running.Go(func() {
			defer testenv.Recover(w)
			for r := rand.New(rand.NewPCG(*faultSeed, uint64(i+1))); !w.stopping.Load() && !w.Failed(); {
				[]func(*rand.Rand){
					t.contest, t.contest, t.contest, t.pairing, t.computer, t.contest, t.contest, t.timeout, t.timeout, t.timeout,
					t.bots, t.bots, t.tournament, t.tournament,
				}[i](r)
			}
		})
	}
	c.Cleanup(w.running.Wait)
	return w
}

func (w *workload) awaitProgress() {
	for target, deadline := w.answers.Load()+500, time.Now().Add(wait.Timeout); w.answers.Load() < target; time.Sleep(5 * time.Millisecond) {
		if w.Failed() || time.Now().After(deadline) {
			w.Fatal("play has stopped")
		}
	}
}

func (w *workload) finish() {
	w.stopping.Store(true)
	ended := make(chan struct{})
	go func() {
		w.running.Wait()
		close(ended)
	}()
	wait.Receive(w, "every game and stream to end", ended)
}

func (w *workload) anyServer() pb.TicTacToeClient { return w.clients[rand.IntN(len(w.clients))] }

func unanswered(err error) bool {
	return status.Code(err) == codes.Unavailable || status.Code(err) == codes.DeadlineExceeded
}

// untilAnswered retries a call until it is answered. It fails the test if that takes too long.
func untilAnswered[T any](ctx context.Context, w *workload, call func(context.Context, pb.TicTacToeClient) (T, error)) (T, error) {
	for deadline := time.Now().Add(wait.Timeout); ; time.Sleep(20 * time.Millisecond) {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		resp, err := call(ctx, w.anyServer())
		cancel()
		if !unanswered(err) {
			w.answers.Add(1)
			return resp, err
		}
		if time.Now().After(deadline) {
			w.Errorf("no server answered a call in %v: %v", wait.Timeout, err)
			return resp, err
		}
	}
}

type seated interface{ GetGame() *pb.Game }

// seat repeats a call that must succeed until it is answered.
func (t *group) seat(who int, call func(context.Context, pb.TicTacToeClient) (seated, error)) *pb.Game {
	resp, err := untilAnswered(t.players[who].ctx, t.workload, call)
	if err != nil && t.Context().Err() == nil {
		t.Errorf("a call for a seat: %v", err)
	}
	return resp.GetGame()
}

func (t *group) requestID() string { return fmt.Sprint(len(t.games)) }

func (t *group) create(req *pb.CreateGameRequest) *history {
	req.RequestId = t.requestID()
	return t.open(t.seat(0, func(ctx context.Context, c pb.TicTacToeClient) (seated, error) { return c.CreateGame(ctx, req) }))
}

// open begins the history of a game, with two watchers who miss nothing.
func (t *group) open(game *pb.Game) *history {
	h := &history{id: game.GetId(), replies: []*pb.Game{game}}
	t.games = append(t.games, h)
	for i := range h.streams {
		t.running.Go(func() { h.streams[i] = t.watch(t.Context(), h.id) })
	}
	return h
}

func (w *workload) watch(ctx context.Context, id string) (seen []*pb.Game) {
	for req := (&pb.WatchRequest{GameId: id, AfterVersion: new(int32(0))}); ; time.Sleep(50 * time.Millisecond) {
		stream, err := w.anyServer().Watch(ctx, req)
		for err == nil {
			var resp *pb.WatchResponse
			if resp, err = stream.Recv(); err == nil {
				seen, req.AfterVersion = append(seen, resp.GetGame()), new(resp.GetGame().GetVersion())
			}
		}
		if !unanswered(err) || ctx.Err() != nil {
			if !errors.Is(err, io.EOF) && w.Context().Err() == nil {
				w.Errorf("the stream of %s after version %d: %v", id, req.GetAfterVersion(), err)
			}
			return seen
		}
		if w.Failed() {
			return seen
		}
	}
}

// do repeats a call about a game until it is answered, and records each attempt.
func (t *group) do(h *history, in input) *pb.Game {
	game, _ := untilAnswered(t.players[in.who].ctx, t.workload, func(ctx context.Context, c pb.TicTacToeClient) (*pb.Game, error) {
		called := time.Since(t.began)
		var resp seated
		var err error
		switch in.method {
		case "join":
			resp, err = c.JoinGame(ctx, &pb.JoinGameRequest{GameId: h.id})
		case "move":
			resp, err = c.Move(ctx, &pb.MoveRequest{GameId: h.id, Row: new(in.cell / boardSize), Col: new(in.cell % boardSize), MoveNumber: in.number})
		case "resign":
			resp, err = c.Resign(ctx, &pb.ResignRequest{GameId: h.id})
		default:
			resp, err = c.GetStatus(ctx, &pb.GetStatusRequest{GameId: h.id})
		}
		h.record(attempt{in, resp.GetGame(), err, called, time.Since(t.began)})
		return resp.GetGame(), err
	})
	return game
}

// playAtRandom reads a game and acts on it, rightly and wrongly, until it is over.
func (t *group) playAtRandom(h *history, who int, r *rand.Rand) {
	for game := t.do(h, input{"join", who, 0, 0}); !t.Failed(); time.Sleep(time.Duration(r.IntN(8)) * time.Millisecond) {
		if game == nil || r.IntN(2) == 0 {
			game = t.do(h, input{"status", who, 0, 0})
		}
		if game.GetStatus() != pb.GameStatus_GAME_STATUS_IN_PROGRESS {
			return
		}
		move := input{"move", who, r.Int32N(boardSize * boardSize), game.GetMoveCount() + 1}
		if free := strings.IndexByte(strings.Join(game.GetRows(), "")[move.cell:], '.'); free > 0 && r.IntN(4) > 0 {
			move.cell += int32(free)
		}
		if r.IntN(200) == 0 {
			move = input{"resign", who, 0, 0}
		}
		game = t.do(h, move)
	}
}

// together lets players play at once. One who is named twice is their own rival.
func (t *group) together(h *history, r *rand.Rand, players ...int) {
	seed := r.Uint64()
	inParallel(t.T, len(players), func(i int) { t.playAtRandom(h, players[i], rand.New(rand.NewPCG(seed, uint64(i)))) })
}

// contest is a game for whose second seat two players race. Every call on it is
// checked for linearizability.
func (t *group) contest(r *rand.Rand) {
	h := t.create(&pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(boardSize))}})
	h.modelled = true
	t.together(h, r, 0, 0, 1, 2)
}

func (t *group) computer(r *rand.Rand) {
	opponent := &pb.CreateGameRequest_Computer{Computer: pb.ComputerLevel_COMPUTER_LEVEL_MEDIUM}
	t.together(t.create(&pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(boardSize))}, Opponent: opponent}), r, 0)
}

// timeout is a game in which both sides move once, if they are in time, and then
// neither does. It waits until time has run out.
func (t *group) timeout(*rand.Rand) {
	rules := &pb.Rules{Size: new(int32(boardSize)), MoveTimeout: durationpb.New(time.Second)}
	h := t.create(&pb.CreateGameRequest{Rules: rules, Opponent: &pb.CreateGameRequest_BothSides{BothSides: true}})
	t.do(h, input{"move", 0, 0, 1})
	t.do(h, input{"move", 0, 1, 2})
	t.watch(t.Context(), h.id)
}

// pairing is a game from FindMatch, and then its rematch.
func (t *group) pairing(r *rand.Rand) {
	both := func(call func(context.Context, pb.TicTacToeClient) (seated, error)) *history {
		other := make(chan *pb.Game)
		go func() { other <- t.seat(1, call) }()
		mine, theirs := t.seat(0, call), <-other
		if mine.GetId() != theirs.GetId() {
			t.Errorf("opponents were sent to %s and %s", mine.GetId(), theirs.GetId())
		}
		h := t.open(mine)
		t.together(h, r, 0, 1)
		return h
	}
	req := &pb.FindMatchRequest{Rules: &pb.Rules{Size: new(int32(boardSize)), MoveTimeout: durationpb.New(time.Hour)}, RequestId: t.requestID()}
	first := both(func(ctx context.Context, c pb.TicTacToeClient) (seated, error) { return c.FindMatch(ctx, req) })
	both(func(ctx context.Context, c pb.TicTacToeClient) (seated, error) {
		return c.Rematch(ctx, &pb.RematchRequest{GameId: first.id})
	})
}
