package client

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// turns are the latest turn in each game of one call of Play. They outlive its
// streams, so that a broken connection wastes no thought.
type turns struct {
	ctx      context.Context
	fail     context.CancelCauseFunc
	choose   Chooser
	thinkers *semaphore.Weighted
	running  sync.WaitGroup

	// sending is held to send. It is never taken by whoever receives, as sending may wait for them.
	sending sync.Mutex

	mu     sync.Mutex
	stream pb.TicTacToe_PlayClient
	byGame map[string]*turn
}

// A turn is guarded by the mutex of its turns.
type turn struct {
	game Game
	// stream is the latest that has delivered the turn, and deadline comes from the time left that it gave.
	stream   pb.TicTacToe_PlayClient
	deadline time.Time
	cancel   context.CancelFunc
	// abandoned says that no answer is to come.
	abandoned bool
	answer    *pb.PlayRequest
}

func newTurns(ctx context.Context, fail context.CancelCauseFunc, choose Chooser, concurrency int) *turns {
	return &turns{ctx: ctx, fail: fail, choose: choose, thinkers: semaphore.NewWeighted(int64(concurrency)), byGame: map[string]*turn{}}
}

// wait waits for every call of the Chooser.
func (ts *turns) wait() { ts.running.Wait() }

func (ts *turns) connect(stream pb.TicTacToe_PlayClient) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.stream = stream
}

// begin takes a turn from the stream. One that has been sent before is not thought about again.
func (ts *turns) begin(game Game, deadline time.Time) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t := ts.byGame[game.ID]
	if t != nil && t.game.Version == game.Version && t.game.Updated.Equal(game.Updated) && !t.abandoned {
		t.stream, t.deadline = ts.stream, deadline
		if stream, answer := t.stream, t.answer; answer != nil {
			ts.running.Go(func() { ts.send(stream, answer) })
		}
		return
	}
	ts.drop(game.ID)
	ctx, cancel := context.WithCancel(ts.ctx)
	t = &turn{game: game, stream: ts.stream, deadline: deadline, cancel: cancel}
	ts.byGame[game.ID] = t
	ts.running.Go(func() { ts.think(ctx, t) })
}

// end forgets a game that is over.
func (ts *turns) end(id string) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.drop(id)
}

// caughtUp forgets the turns that only an earlier stream has sent.
func (ts *turns) caughtUp() {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for id, t := range ts.byGame {
		if t.stream != ts.stream {
			ts.drop(id)
		}
	}
}

// drop is for a caller who holds the mutex.
func (ts *turns) drop(id string) {
	if t := ts.byGame[id]; t != nil {
		t.cancel()
		delete(ts.byGame, id)
	}
}

// think answers a turn. It tries again if time ran out and an outage has since given more.
// A turn that has waited past its deadline is still asked about, as a quick answer may yet be in time.
func (ts *turns) think(ctx context.Context, t *turn) {
	if ts.thinkers.Acquire(ctx, 1) != nil {
		return
	}
	var answer *pb.PlayRequest
	var tried time.Time
	for answer == nil && ctx.Err() == nil {
		deadline, isLater := ts.laterDeadline(t, tried)
		if !isLater {
			break
		}
		answer = ts.ask(ctx, t.game, deadline)
		tried = deadline
	}
	ts.thinkers.Release(1)
	if answer != nil && ctx.Err() == nil {
		ts.send(ts.keep(t, answer), answer)
	}
}

// laterDeadline returns a turn's deadline if it is later than one that has been tried. Otherwise thinking is over.
func (ts *turns) laterDeadline(t *turn, tried time.Time) (time.Time, bool) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t.abandoned = !t.deadline.After(tried)
	return t.deadline, !t.abandoned
}

// keep notes a turn's answer, and returns the stream to send it on.
func (ts *turns) keep(t *turn, answer *pb.PlayRequest) pb.TicTacToe_PlayClient {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t.answer = answer
	return t.stream
}

// ask returns the Chooser's answer, or nil if it has none.
func (ts *turns) ask(ctx context.Context, game Game, deadline time.Time) *pb.PlayRequest {
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	cell, err := ts.choose(ctx, game)
	if err != nil {
		if ctx.Err() == nil && !errors.Is(err, ErrNoMove) {
			ts.fail(err)
		}
		return nil
	}
	return &pb.PlayRequest{Action: &pb.PlayRequest_Move{Move: toMove(game, cell)}}
}

func (ts *turns) send(stream pb.TicTacToe_PlayClient, answer *pb.PlayRequest) {
	ts.sending.Lock()
	defer ts.sending.Unlock()
	_ = stream.Send(answer) // If the stream has broken, the next one sends the turn again.
}
