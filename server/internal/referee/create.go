package referee

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Create starts a game for a player. If they have used requestID before, it
// returns the game that they got then.
func (r *Referee) Create(ctx context.Context, by *match.Player, requestID string, setup match.Setup) (*match.Snapshot, error) {
	request := store.Request{Player: by.ID, ID: requestID}
	game, err := r.create(match.NewID(), setup, func(c *store.Create) {
		if requestID != "" {
			c.Requests = []store.Request{request}
		}
	})
	if errors.Is(err, store.ErrConflict) {
		return r.answerTo(ctx, request)
	}
	return game, err
}

// Recall returns the game that a player's earlier request made, and refusal if
// there is none. A repeat is answered even where a new request would be refused.
func (r *Referee) Recall(ctx context.Context, by *match.Player, requestID string, refusal error) (*match.Snapshot, error) {
	game, err := r.answerTo(ctx, store.Request{Player: by.ID, ID: requestID})
	if errors.Is(err, store.ErrNotFound) {
		return nil, refusal
	}
	return game, err
}

// create stores and publishes a new game, on the conditions that amend adds.
func (r *Referee) create(id match.ID, setup match.Setup, amend func(*store.Create)) (*match.Snapshot, error) {
	e := match.Create(setup, time.Now())
	m, err := match.Replay(id, e)
	if err != nil {
		return nil, err
	}
	creation := store.Creation(m, e)
	amend(&creation)

	// Holding the floor keeps out anyone who finds the game in a list first.
	rm := r.rooms.enter(id)
	defer r.rooms.leave(rm)
	rm.floor <- struct{}{}
	defer rm.yieldFloor()
	if err := r.write(creation); err != nil {
		return nil, err
	}
	rm.publish(m)
	r.computer.notice(m.Snapshot)
	return m.Snapshot, nil
}

// answerTo returns the game that a request made, or store.ErrNotFound.
func (r *Referee) answerTo(ctx context.Context, request store.Request) (*match.Snapshot, error) {
	id, err := r.store.Requested(ctx, request)
	if err != nil {
		return nil, r.uptime.observe(err)
	}
	m, err := r.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	return m.Snapshot, nil
}

// Rematch seats a player in the game that follows a finished one, creating it
// if they are the first to ask.
func (r *Referee) Rematch(ctx context.Context, by *match.Player, id match.ID) (*match.Snapshot, error) {
	finished, err := r.Do(ctx, id, match.OfferRematch{By: by, Next: match.NewID()})
	if err != nil {
		return nil, err
	}
	next, err := r.Do(ctx, finished.Rematch, match.Join{By: by})
	if errors.Is(err, engine.ErrGameOver) || err == nil && next.Cancelled() {
		return nil, fmt.Errorf("%w: the rematch was called off", engine.ErrGameOver)
	}
	return next, err
}
