package client

import (
	"context"
	"iter"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// WatchOptions say where a Watch begins and ends, and which events it yields. The zero value yields
// each version, from the game as it stands to the end of play.
type WatchOptions struct {
	// FromVersion, unless zero, is the first version wanted: 1 for all.
	FromVersion int
	// AwaitRematch stays on after a win or a draw until a rematch is offered,
	// for as long as the server sees fit.
	AwaitRematch bool
	// Deadlines adds an EventDeadline whenever an outage of the server has moved Game.Deadline.
	Deadlines bool
	// Presence fills in Game.Presence, and adds an EventPresence whenever it changes.
	Presence bool
}

// An Event says why Watch has yielded a game.
type Event int

// These are the events. The last two repeat the latest version, and come only if WatchOptions asks for them.
const (
	EventSnapshot Event = iota // The game has a new version.
	EventDeadline              // Game.Deadline has changed.
	EventPresence              // Game.Presence has changed.
)

// A Presence says which of a game's players are connected: they watch it, are in Play, or have
// just made a call about it. A player who disconnects is gone within 10 seconds.
type Presence struct{ X, O bool }

// Watch yields each version of a game in order, with none skipped or repeated, and between them any
// other events that the options ask for. Every value is the whole game, including its Moves, and its
// Event says what has changed. A player should move only on an EventSnapshot.
//
// When the connection breaks or goes silent, Watch reconnects and resumes. It ends when the game does,
// or after yielding an error.
func (c *Client) Watch(ctx context.Context, id string, o WatchOptions) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		w := watch{client: c, options: o, retrier: retrier{client: c}, yield: yield}
		w.req = &pb.WatchRequest{
			GameId: id, AwaitRematch: o.AwaitRematch, Heartbeat: durationpb.New(heartbeat), Presence: o.Presence,
		}
		if o.FromVersion != 0 {
			w.req.AfterVersion = new(narrow(o.FromVersion - 1))
		}
		defer w.close()
		if err := w.run(ctx); err != nil {
			yield(Game{}, err)
		}
	}
}

// A watch is one call of Watch, which may take many streams.
type watch struct {
	client  *Client
	options WatchOptions
	retrier retrier
	yield   func(Game, error) bool
	// req is kept ready to resume after the latest snapshot.
	req *pb.WatchRequest

	// snapshot is the latest, or nil before the first. moves and deadline belong to it.
	snapshot *pb.Game
	moves    []engine.Move
	deadline time.Time
	// presence is nil while it is unknown.
	presence *Presence
}

// run returns nil if the game has ended, or the caller wants no more.
func (w *watch) run(ctx context.Context) error {
	for {
		var historyErr error
		err := receiveToEnd(ctx, &w.retrier, w.client.rpc.Watch, w.req, func(resp *pb.WatchResponse) (more bool) {
			more, historyErr = w.take(ctx, resp)
			return more
		})
		if err == nil {
			return historyErr
		}
		if ctx.Err() == nil && !w.takePresence(nil) {
			return nil
		}
		if err := w.retrier.failed(ctx, err); err != nil {
			return err
		}
	}
}

func (w *watch) close() {
	if w.snapshot != nil {
		w.client.deadlines.release(w.snapshot.GetId())
	}
}

func (w *watch) take(ctx context.Context, resp *pb.WatchResponse) (more bool, err error) {
	if snapshot := resp.GetGame(); snapshot != nil {
		return w.takeSnapshot(ctx, snapshot)
	}
	if err := w.fetchPrevious(ctx); err != nil {
		return false, err
	}
	switch event := resp.GetEvent().(type) {
	case *pb.WatchResponse_Heartbeat:
		return w.takeHeartbeat(event.Heartbeat), nil
	case *pb.WatchResponse_Presence:
		return w.takePresence(&Presence{X: event.Presence.GetX(), O: event.Presence.GetO()}), nil
	default:
		return true, nil
	}
}

// takeSnapshot fetches the history only if the watch has not seen the moves, as when it starts in mid-game.
func (w *watch) takeSnapshot(ctx context.Context, snapshot *pb.Game) (more bool, err error) {
	game := fromGame(snapshot)
	if !game.setMoves(w.moves) {
		latest, _, err := w.client.History(ctx, game.ID)
		if err != nil {
			return false, err
		}
		game.setMoves(latest.Moves)
	}
	w.setSnapshot(snapshot, game.Moves)
	return w.emit(EventSnapshot), nil
}

// fetchPrevious gets the snapshot before FromVersion if that is the game's latest. The server does not
// send it, but other events are about it until the game changes.
func (w *watch) fetchPrevious(ctx context.Context) error {
	if w.snapshot != nil || w.req.GetAfterVersion() == 0 {
		return nil
	}
	req := &pb.GetStatusRequest{GameId: w.req.GetGameId(), IncludeMoves: true}
	resp, err := call(ctx, w.client, w.client.rpc.GetStatus, req)
	if err == nil && resp.GetGame().GetVersion() == w.req.GetAfterVersion() {
		w.setSnapshot(resp.GetGame(), fromPlies(resp.GetMoves()))
	}
	return err
}

func (w *watch) setSnapshot(snapshot *pb.Game, moves []engine.Move) {
	if w.snapshot == nil {
		w.client.deadlines.hold(snapshot.GetId())
	}
	w.snapshot, w.moves, w.deadline = snapshot, moves, fromTime(snapshot.GetDeadline())
	w.req.AfterVersion = new(snapshot.GetVersion())
}

func (w *watch) takeHeartbeat(beat *pb.Heartbeat) (more bool) {
	w.client.noteServerTime(beat)
	deadline := fromTime(beat.GetDeadline())
	if w.snapshot == nil || deadline.IsZero() || deadline.Equal(w.deadline) {
		return true
	}
	w.deadline = deadline
	w.client.deadlines.move(w.snapshot.GetId(), int(w.snapshot.GetVersion()), deadline)
	return !w.options.Deadlines || w.emit(EventDeadline)
}

func (w *watch) takePresence(presence *Presence) (more bool) {
	changed := presence != nil || w.presence != nil // The server sends a presence only when it changes.
	w.presence = presence
	return !changed || w.snapshot == nil || w.emit(EventPresence)
}

// emit yields the game as it stands, sharing nothing that the caller could change.
func (w *watch) emit(event Event) (more bool) {
	game := fromGame(w.snapshot)
	game.Event = event
	game.Moves = slices.Clone(w.moves)
	game.outages = w.deadline.Sub(game.Deadline)
	game.Deadline = w.deadline
	if w.presence != nil {
		game.Presence = new(*w.presence)
	}
	return w.yield(game, nil)
}
