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
	// stepGames is the maximum number of games that one step starts, ends or records. It keeps each commit short,
	// because players' moves wait for the same commit.
	stepGames = 64
	// auditInterval is how long a tournament can go without a change before its games are checked. A damaged game never
	// ends by itself, and would otherwise block its players forever.
	auditInterval = time.Minute
)

// progress is the result of a step.
type progress struct {
	changed bool
	// gamesToEnd is true if a withdrawal or a cancellation still has games to end.
	gamesToEnd bool
}

// advance runs a step for a tournament that has changed or has pending results.
func (d *Director) advance(ctx context.Context, id match.ID) (more bool, err error) {
	p, err := d.step(ctx, id, false)
	if errors.Is(err, store.ErrUnavailable) { // The store does not record that a ladder has entrants to pair.
		d.steps.WakeAfter(id, ladderPollInterval)
	}
	return p.changed, err
}

// audit runs one step for a tournament whose due time has passed. If that step changes the tournament, audit adds it to
// d.steps, so that advance runs the following steps.
func (d *Director) audit(ctx context.Context, id match.ID) (more bool, err error) {
	p, err := d.step(ctx, id, true)
	if p.changed {
		d.steps.Wake(id)
	}
	return false, err
}

// step records a batch of results, and then commits the next event that they allow, such as starting games. If the
// tournament is due and there is nothing to do, step stores its next due time.
func (d *Director) step(ctx context.Context, id match.ID, due bool) (p progress, err error) {
	// Read the pending results before the log, so that the log is certain to include the start of their games.
	pending, err := d.config.DB.PendingResults(ctx, id, stepGames)
	if err != nil {
		return p, err
	}
	err = d.withLock(ctx, id, func(t *lockedTournament) error {
		before := t.entry.Head()
		defer func() { p = progress{changed: t.entry.Head() != before, gamesToEnd: len(t.GamesToEnd(1)) > 0} }()
		if err := d.recordResults(ctx, t, pending, due); err != nil {
			return err
		}
		conditions, err := d.conditions(ctx, t.Tournament)
		if err != nil {
			return err
		}
		if e := t.Next(conditions); e != nil {
			if err := d.prepareLocalGames(ctx, t, e.GamesStarted); err != nil {
				return err
			}
			return d.commit(ctx, t, *e, store.Write{})
		} else if !due || t.entry.Head() != before {
			return nil
		}
		next := time.Now().Add(auditInterval)
		if t.Status == tournament.Open {
			next = t.StartDeadline()
		} else if len(t.Games(tournament.GameFilter{Unfinished: true, Limit: 1})) == 0 {
			// No game is in progress, so the tournament is waiting for its organizer or for an entrant.
			next = time.UnixMicro(store.Never)
		}
		return d.config.DB.Write(store.WriteOf(store.PostponeTournament(before, next)))
	})
	return p, err
}

func (d *Director) conditions(ctx context.Context, t *tournament.Tournament) (c tournament.Conditions, err error) {
	c = tournament.Conditions{Now: time.Now(), Batch: stepGames, Limit: d.config.Quotas.GamesAtOnce, NewID: match.NewID}
	if isActiveLadder(t) {
		err = d.addLadderConditions(ctx, t, &c)
	}
	return c, err
}

// recordResults ends the games that a withdrawal or a cancellation requires to end, and records their results together
// with the pending results. If the tournament is due and there are no such games, it sends CheckTime to a batch of the
// unfinished games instead, which detects any that are damaged.
func (d *Director) recordResults(
	ctx context.Context, t *lockedTournament, pending []store.PendingResult, due bool,
) error {
	commands := t.GamesToEnd(stepGames)
	if due && len(commands) == 0 {
		for _, game := range t.Games(tournament.GameFilter{Unfinished: true, Limit: stepGames}) {
			commands[game.ID] = match.CheckTime{}
		}
	}
	results := map[match.ID]store.PendingResult{}
	var w store.Write
	for _, result := range pending {
		// A failover could undo the game's end after the result was read, so require that the result is still stored.
		w.Require(store.ResultIsPending(result))
		results[result.Game] = result
		if result.Outcome == match.Undecided || result.Outcome > match.Canceled {
			// The stored result is damaged, so get the outcome from the game itself.
			commands[result.Game] = match.CheckTime{}
		}
	}
	if err := d.runCommands(ctx, commands, results); err != nil {
		return err
	}

	var ended []tournament.Result
	for game, result := range results {
		w.Add(store.DeletePendingResult(t.ID, game))
		if t.AwaitsResult(game) && result.Outcome != match.Undecided {
			ended = append(ended, tournament.Result{
				Game: game, Outcome: result.Outcome, Reason: result.Reason, Swapped: result.Swapped,
			})
		}
	}
	switch {
	case ended != nil:
		return d.commit(ctx, t, t.EndGames(ended, time.Now()), w)
	case w.Changes != nil: // The results were already recorded, so only delete their rows.
		return d.config.DB.Write(w)
	default:
		return nil
	}
}

// runCommands executes a command on each of the given games, and adds the results of the finished games to results. A
// game that is missing or damaged counts as canceled.
func (d *Director) runCommands(
	ctx context.Context, commands map[match.ID]match.Command, results map[match.ID]store.PendingResult,
) error {
	var mu sync.Mutex
	var group errgroup.Group
	for id, command := range commands {
		group.Go(func() error {
			game, err := d.config.Referee.Do(ctx, id, command)
			mu.Lock()
			defer mu.Unlock()
			switch {
			case errors.Is(err, store.ErrDamaged), errors.Is(err, games.ErrNotFound):
				results[id] = store.PendingResult{Result: match.Result{Outcome: match.Canceled}}
			case err != nil:
				return err
			case game.Over():
				results[id] = store.ResultOf(game)
			}
			return nil
		})
	}
	return group.Wait()
}
