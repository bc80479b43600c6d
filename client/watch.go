package client

import (
	"context"
	"errors"
	"io"
	"iter"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// A stream that has missed two heartbeats is taken for dead. Pings cannot tell,
// as a proxy answers them itself.
const (
	heartbeat = 10 * time.Second
	deadAfter = 2*heartbeat + time.Second
)

var errSilent = status.Error(codes.Unavailable, "the connection has gone silent")

// WatchOptions say where a Watch begins and ends. The zero value runs from the
// game as it stands to the end of play.
type WatchOptions struct {
	// FromVersion, unless zero, is the first version wanted: 1 for all.
	FromVersion int
	// AwaitRematch stays on after a win or a draw until a rematch is offered,
	// for as long as the server sees fit.
	AwaitRematch bool
	// Presence keeps [Client.Presence] up to date.
	Presence bool
}

// Watch yields each version of a game: in order, none skipped, none repeated.
// When the connection breaks or goes silent, it reconnects and resumes. It ends
// when the game does, or after yielding an error.
func (c *Client) Watch(ctx context.Context, id string, o WatchOptions) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		w := watch{client: c, retrier: retrier{client: c}, yield: yield}
		w.req = &pb.WatchRequest{GameId: id, AwaitRematch: o.AwaitRematch, Heartbeat: durationpb.New(heartbeat), Presence: o.Presence}
		if o.FromVersion != 0 {
			w.req.AfterVersion = new(narrow(o.FromVersion - 1))
		}
		defer func() { c.deadlines.Delete(w.req.GetGameId()) }()
		for {
			err := w.follow(ctx)
			if err == nil {
				return
			}
			if err := w.retrier.failed(ctx, err); err != nil {
				yield(Game{}, err)
				return
			}
		}
	}
}

// A watch is one call of Watch, which may take many streams.
type watch struct {
	client  *Client
	retrier retrier
	yield   func(Game, error) bool
	// req is kept ready to resume after the last game that was yielded.
	req *pb.WatchRequest
}

// follow yields the games of one stream. It returns nil if no other is wanted.
func (w *watch) follow(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(deadAfter, func() { cancel(errSilent) })
	defer silence.Stop()
	if w.req.GetPresence() {
		defer func() { w.client.presences.Delete(w.req.GetGameId()) }()
	}

	var a attempt
	stream, err := w.client.rpc.Watch(w.retrier.authorize(ctx), w.req, a.options()...)
	for err == nil {
		var resp *pb.WatchResponse
		if resp, err = stream.Recv(); err != nil {
			break
		}
		silence.Stop() // The time that the caller takes is not the server's silence.
		w.retrier.succeeded()
		w.retrier.resuming = true
		if beat := resp.GetHeartbeat(); beat != nil {
			w.client.noteHeartbeat(beat, w.req.GetGameId(), int(w.req.GetAfterVersion()))
		} else if there := resp.GetPresence(); there != nil {
			w.client.presences.Store(w.req.GetGameId(), Presence{X: there.GetX(), O: there.GetO()})
		} else if game := resp.GetGame(); game != nil {
			w.req.GameId = game.GetId() // The caller may have spelt it otherwise.
			w.req.AfterVersion = new(game.GetVersion())
			if !w.yield(fromGame(game), nil) {
				return nil
			}
		}
		silence.Reset(deadAfter)
	}
	switch {
	case errors.Is(err, io.EOF):
		w.retrier.succeeded()
		return nil
	case errors.Is(context.Cause(ctx), errSilent):
		return errSilent
	default:
		return a.failure(w.client, err)
	}
}
