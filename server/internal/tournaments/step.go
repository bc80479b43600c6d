package tournaments

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	// stepGames is the most games that one step starts, ends or records, since moves share its commits.
	stepGames = 64
	// auditInterval is how long a tournament may stand still before its games are looked at. One
	// that is damaged never ends, and would otherwise hold its players up for ever.
	auditInterval = time.Minute
)

// progress is what a step has come to.
type progress struct {
	changed bool
	// gamesToEnd says that a withdrawal or a cancellation is not yet carried out.
	gamesToEnd bool
}

// advance takes a step for a tournament that has changed, or has pending results.
func (d *Director) advance(ctx context.Context, id match.ID) (more bool, err error) {
	p, err := d.step(ctx, id, false)
	return p.changed, err
}

// audit takes a step for a tournament that is due, and leaves any further ones to advance.
func (d *Director) audit(ctx context.Context, id match.ID) (more bool, err error) {
	p, err := d.step(ctx, id, true)
	if p.changed {
		d.steps.Wake(id)
	}
	return false, err
}

// step records some results, and then does what they allow. If the tournament is due
// and there is nothing to do, it says when to look again.
func (d *Director) step(ctx context.Context, id match.ID, due bool) (p progress, err error) {
	// Pending results are read before the log, so that it holds the start of each one's game.
	pending, err := d.config.DB.PendingResults(ctx, id, stepGames)
	if err != nil {
		return p, err
	}
	err = d.withLock(ctx, id, func(t *locked) error {
		before := t.entry.Head()
		defer func() { p = progress{changed: t.entry.Head() != before, gamesToEnd: len(t.GamesToEnd(1)) > 0} }()
		if err := d.recordResults(ctx, t, pending, due); err != nil {
			return err
		}
		if e := t.Next(time.Now(), stepGames, d.config.Quotas.GamesAtOnce, match.NewID); e != nil {
			if e.GamesStarted != nil && d.config.BeforeGames != nil {
				if err := d.config.BeforeGames(t.InProgressWith(e.GamesStarted)); err != nil {
					return err
				}
			}
			return d.commit(ctx, t, *e, store.Write{})
		} else if !due || t.entry.Head() != before {
			return nil
		}
		next := time.Now().Add(auditInterval)
		if t.Status == tournament.Open {
			next = t.EntriesEnd()
		} else if len(t.Games(tournament.GameFilter{Unfinished: true, Limit: 1})) == 0 { // It waits for its organizer.
			next = time.UnixMicro(store.Never)
		}
		return d.config.DB.Write(store.WriteOf(store.PostponeTournament(before, next)))
	})
	return p, err
}

// recordResults ends the games that must end, and records their results and some pending ones.
func (d *Director) recordResults(ctx context.Context, t *locked, pending []store.PendingResult, audit bool) error {
	orders := t.GamesToEnd(stepGames)
	if audit && len(orders) == 0 {
		for _, game := range t.Games(tournament.GameFilter{Unfinished: true, Limit: stepGames}) {
			orders[game.ID] = match.CheckTime{}
		}
	}
	outcomes := map[match.ID]match.Outcome{}
	var w store.Write
	for _, result := range pending {
		w.Require(store.ResultIsPending(result)) // A failover could yet lose it.
		outcomes[result.Game] = result.Outcome
		if result.Outcome == match.Undecided || result.Outcome > match.Cancelled { // It is damaged, so ask the game.
			orders[result.Game] = match.CheckTime{}
		}
	}
	if err := d.carryOut(ctx, orders, outcomes); err != nil {
		return err
	}

	var e tournament.Event
	for game, outcome := range outcomes {
		w.Add(store.DeletePendingResult(t.ID, game))
		if t.Awaits(game) && outcome != match.Undecided {
			e.GamesEnded = append(e.GamesEnded, tournament.Result{Game: game, Outcome: outcome})
		}
	}
	switch {
	case e.GamesEnded != nil:
		return d.commit(ctx, t, e, w)
	case w.Changes != nil: // They have been recorded already.
		return d.config.DB.Write(w)
	default:
		return nil
	}
}

// carryOut gives games their commands, and notes the outcomes of those that are then over.
// A game that the store has lost or damaged counts as cancelled.
func (d *Director) carryOut(
	ctx context.Context, orders map[match.ID]match.Command, outcomes map[match.ID]match.Outcome,
) error {
	var mu sync.Mutex
	var group errgroup.Group
	for id, command := range orders {
		group.Go(func() error {
			game, err := d.config.Referee.Do(ctx, id, command)
			mu.Lock()
			defer mu.Unlock()
			switch {
			case errors.Is(err, store.ErrDamaged), errors.Is(err, games.ErrNotFound):
				outcomes[id] = match.Cancelled
			case err != nil:
				return err
			case game.Over():
				outcomes[id] = game.Result.Outcome
			}
			return nil
		})
	}
	return group.Wait()
}
