package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// A Chooser picks the cell to mark in a game, for the side whose Turn it is. Its
// context ends early enough for the move to reach the server in time, or when no move
// is wanted any more. It is called for several games at once. The game has its Moves,
// so [Game.Position] gives it to a search without another call.
type Chooser func(ctx context.Context, game Game) (engine.Cell, error)

// ErrNoMove is what a Chooser returns to leave a turn unanswered.
var ErrNoMove = errors.New("no move")

// PlayOptions say how to Play. The zero value will do.
type PlayOptions struct {
	// Concurrency is how many turns are thought about at once. Zero means one for each core.
	Concurrency int
	// UntilIdle ends Play once the player has no unfinished game, and is entered in no
	// tournament that is open or running.
	UntilIdle bool
	// OnOutcome, if set, is told of each game that ends while the client is connected. It must not block.
	OnOutcome func(Seat)
	// OnRefusal, if set, is told of a move that the server has refused, and Play goes on.
	// The turn does not come again. If it is nil, such a move ends Play with that error.
	OnRefusal func(Refusal)
}

// A Refusal is a move that the server has refused during Play.
type Refusal struct {
	GameID string
	Cell   engine.Cell
	// Err says why, as an error of Move would.
	Err error
}

// Play plays all of the player's games, present and future, until ctx ends. When
// the connection breaks or goes silent, it reconnects and goes on.
//
// An error from choose ends it too, unless that is ErrNoMove or comes after the
// turn's context has ended. Play returns once every call of choose has.
func (c *Client) Play(ctx context.Context, choose Chooser, o PlayOptions) error {
	if o.Concurrency < 0 {
		return fmt.Errorf("%w: concurrency must not be negative, got %d", ErrInvalidField, o.Concurrency)
	}
	ctx, fail := context.WithCancelCause(ctx)
	p := &playCall{client: c, options: o, retrier: retrier{client: c}}
	p.turns = newTurns(ctx, fail, choose, cmp.Or(o.Concurrency, runtime.GOMAXPROCS(0)))
	defer p.turns.wait()
	defer fail(nil)
	for {
		err := p.follow(ctx)
		if err != nil {
			err = p.retrier.failed(ctx, err)
			if err == nil {
				continue
			}
		}
		if cause := context.Cause(ctx); cause != nil && !errors.Is(err, cause) {
			return cause
		}
		return err
	}
}

// A playCall is one call of Play, which may take many streams.
type playCall struct {
	client  *Client
	options PlayOptions
	retrier retrier
	turns   *turns
}

// follow takes the news of one stream. It returns nil if no other is wanted.
func (p *playCall) follow(ctx context.Context) error {
	// Opening the stream waits for a connection, so from then on the wait is the network's delay.
	var opened time.Time
	var roundTrip time.Duration
	open := func(ctx context.Context, options ...grpc.CallOption) (receiver[pb.PlayResponse], error) {
		stream, err := p.client.rpc.Play(ctx, options...)
		opened = time.Now()
		if err == nil {
			p.turns.connect(stream)
		}
		return stream, err
	}
	err := receive(ctx, &p.retrier, open, func(resp *pb.PlayResponse) (more bool) {
		roundTrip = cmp.Or(roundTrip, time.Since(opened))
		p.take(resp, roundTrip)
		return resp.GetIdle() == nil || !p.options.UntilIdle
	})
	if errors.Is(err, io.EOF) { // A server never ends the stream without a reason, but a proxy may.
		return status.Error(codes.Unavailable, "the stream ended unexpectedly")
	}
	return err
}

func (p *playCall) take(resp *pb.PlayResponse, roundTrip time.Duration) {
	switch event := resp.GetEvent().(type) {
	case *pb.PlayResponse_Turn:
		p.turns.begin(fromTurn(event.Turn), answerBy(event.Turn.GetTimeLeft().AsDuration(), roundTrip))
	case *pb.PlayResponse_Outcome:
		seat, _ := fromSeat(event.Outcome, nil)
		p.turns.end(seat.Game.ID)
		if p.options.OnOutcome != nil {
			p.options.OnOutcome(seat)
		}
	case *pb.PlayResponse_Refusal:
		p.refused(event.Refusal)
	case *pb.PlayResponse_Heartbeat:
		p.client.noteServerTime(event.Heartbeat)
		p.turns.caughtUp()
	}
}

// answerBy returns when to stop thinking. It keeps back the network's delay twice over,
// and a little for a busy machine, but never more than half of the time.
func answerBy(left, roundTrip time.Duration) time.Time {
	margin := 2*roundTrip + min(max(left/20, 50*time.Millisecond), time.Second)
	return time.Now().Add(left - min(margin, left/2))
}

func (p *playCall) refused(refusal *pb.Refusal) {
	move := refusal.GetMove()
	id := move.GetGameId()
	err := &Error{
		Reason: strings.TrimPrefix(refusal.GetReason().String(), "ERROR_REASON_"), Message: refusal.GetMessage(),
		status: status.New(codes.FailedPrecondition, refusal.GetMessage()),
	}
	switch {
	case errors.Is(err, ErrGameOver), errors.Is(err, ErrStaleMove): // The game has only moved on.
	case p.options.OnRefusal != nil:
		p.options.OnRefusal(Refusal{GameID: id, Cell: engine.Cell{Row: int(move.GetRow()), Col: int(move.GetCol())}, Err: err})
	default:
		p.turns.fail(fmt.Errorf("a move in game %s was rejected: %w", id, err))
	}
}
