package client

import (
	"context"
	"iter"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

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
		c.watches.add(id, &w.asides)
		defer func() { c.watches.remove(w.req.GetGameId(), &w.asides) }()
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
	req    *pb.WatchRequest
	asides asides
}

// follow yields the games of one stream. It returns nil if no other is wanted.
func (w *watch) follow(ctx context.Context) error {
	defer w.client.watches.update(func() { w.asides.presence = nil })
	return receiveToEnd(ctx, &w.retrier, w.client.rpc.Watch, w.req, w.take)
}

func (w *watch) take(resp *pb.WatchResponse) (more bool) {
	all := &w.client.watches
	if beat := resp.GetHeartbeat(); beat != nil {
		w.client.noteServerTime(beat)
		all.update(func() {
			w.asides.deadline, w.asides.version = fromTime(beat.GetDeadline()), int(w.req.GetAfterVersion())
		})
	} else if there := resp.GetPresence(); there != nil {
		all.update(func() { w.asides.presence = &Presence{X: there.GetX(), O: there.GetO()} })
	} else if game := resp.GetGame(); game != nil {
		if game.GetId() != w.req.GetGameId() { // The caller has spelt it otherwise.
			all.remove(w.req.GetGameId(), &w.asides)
			all.add(game.GetId(), &w.asides)
			w.req.GameId = game.GetId()
		}
		w.req.AfterVersion = new(game.GetVersion())
		return w.yield(fromGame(game), nil)
	}
	return true
}
