package players

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/schedule"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	erasureKind   = "erasure"
	eraseInterval = 500 * time.Millisecond
	// Moves share the commit of a step, so it takes only a few games, and fewer if they are long.
	stepGames  = 128
	stepEvents = 4000
)

// An Eraser takes deleted players out of their tournaments, resigns their games, and then
// takes their names out of every game. Each erasure is a claim that says how far it has got, so
// it outlasts a crash. Any server may take its next step, and it does no harm if several do.
type Eraser struct {
	Reader  *store.Reader
	Writer  *store.Batcher
	Referee *referee.Referee
	// LeaveTournament takes a player and their name out of one tournament, or reports that none is left.
	LeaveTournament func(ctx context.Context, player string) (done bool, err error)
	Log             *slog.Logger
}

// progress is the value of an erasure's claim.
type progress struct {
	// Resigned says that no game of theirs is left to resign.
	Resigned bool `json:"resigned,omitempty"`
	// Before is the last game that was dealt with. Games are taken newest first.
	Before store.Seq `json:"before,omitempty"`
}

// Run carries erasures out until ctx ends.
func (e Eraser) Run(ctx context.Context) {
	schedule.Every(ctx, eraseInterval, func() {
		for e.advanceAll(ctx) {
		}
	})
}

// advanceAll takes a step in each erasure, so that a long one holds up no other. It
// reports whether any got further. One that did not is tried again later.
func (e Eraser) advanceAll(ctx context.Context) (advanced bool) {
	erasures, _ := e.Reader.Claims(ctx, erasureKind)
	for _, erasure := range erasures {
		if e.advance(ctx, erasure) == nil {
			advanced = true
		}
	}
	return advanced
}

func (e Eraser) advance(ctx context.Context, erasure store.Claim) error {
	player := string(erasure.Name)
	var p progress
	_ = json.Unmarshal([]byte(erasure.Value), &p) // If this fails, the erasure begins again.
	page := store.Page{Filter: store.OwnUnfinishedGames, Player: player, Before: p.Before, Limit: stepGames}
	dealWith := e.resign
	if p.Resigned {
		page.Filter = store.OwnGames
		dealWith = e.Referee.EraseName
	} else if done, err := e.LeaveTournament(ctx, player); !done || err != nil {
		return err
	}
	games, err := e.Reader.List(ctx, page)
	if errors.Is(err, store.ErrDamaged) {
		e.Reader.ReportDamage("", err)
	}
	if err != nil {
		return err
	}

	w := store.Write{Unchanged: []store.Claim{erasure}}
	switch {
	case len(games) > 0:
		p.Before, err = e.step(ctx, games, func(head store.Head) error { return dealWith(ctx, head, player) })
		if err != nil {
			return err
		}
		w.Claims = []store.Claim{store.ClaimOf(erasure.Key, p)}
	case !p.Resigned:
		w.Claims = []store.Claim{store.ClaimOf(erasure.Key, progress{Resigned: true})}
	default:
		w.Releases = []store.Key{erasure.Key}
	}
	err = e.Writer.Write(w)
	if err == nil && w.Releases != nil {
		e.Log.Info("a deleted player's name is erased", "player", player)
	}
	return err
}

// step deals with the first few of some games together, and returns the last of those.
// It passes over any that cannot be read.
func (e Eraser) step(ctx context.Context, games []store.Seq, dealWith func(store.Head) error) (last store.Seq, err error) {
	entries, err := e.Reader.Entries(ctx, games)
	if err != nil {
		return 0, err
	}
	last = games[len(games)-1]
	var group errgroup.Group
	events := 0
	for _, entry := range entries {
		group.Go(func() error {
			err := dealWith(entry.Head)
			if referee.IsUnreadable(err) {
				return nil
			}
			return err
		})
		events += entry.Head.Version
		if events >= stepEvents {
			last = entry.Seq
			break
		}
	}
	return last, group.Wait()
}

func (e Eraser) resign(ctx context.Context, head store.Head, player string) error {
	_, err := e.Referee.Do(ctx, head.Game, match.Withdraw{By: &match.Player{ID: player}})
	if errors.Is(err, match.ErrNotYourSeat) { // That would be damage.
		return nil
	}
	return err
}
