package director

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournament"
)

// Quotas bound what an organiser can order.
type Quotas struct {
	// Tournaments is how many of theirs may be unfinished, and ComputerGames how many games
	// those may hold for the computer in all.
	Tournaments, ComputerGames int
	// GamesAtOnce is how many of one tournament's games are played at a time. The rest wait.
	GamesAtOnce int
}

// A QuotaError refuses an order that is past a quota.
type QuotaError struct{ What string }

func (e *QuotaError) Error() string { return "too many " + e.What }

// orders are an organiser's unfinished tournaments, with the computer's games in each.
// They are one claim, so that the store settles a race for the last of a quota.
type orders map[match.ID]int

const ordersKind = "tournament orders"

// book adds to a write the change that an event makes to its organiser's orders, or refuses it.
func (d *Director) book(ctx context.Context, w *store.Write, rm *room, e tournament.Event) error {
	setup, entrants := e.Created, 0
	switch {
	case e.Created != nil:
		entrants = len(setup.Roster) + len(setup.Settings.Computers)
	case e.Closed != 0, e.Opened != nil && e.Opened.Number == 1:
		setup, entrants = &rm.state.Setup, len(rm.state.Entrants())
	default:
		return nil
	}
	key := store.Key{Kind: ordersKind, Name: []byte(setup.Organizer.ID)}
	stored, err := d.config.Reader.Value(ctx, key)
	if err != nil {
		return err
	} else if stored == "" {
		w.Unclaimed = append(w.Unclaimed, key)
	} else {
		w.Unchanged = append(w.Unchanged, store.Claim{Key: key, Value: stored})
	}
	all := orders{}
	_ = json.Unmarshal([]byte(stored), &all) // If there are none, or they are damaged, the count begins again.

	delete(all, rm.id)
	if e.Closed == 0 {
		wanted := setup.Settings.ComputerGames(entrants)
		if err := d.config.Quotas.check(all, wanted, e.Created != nil); err != nil {
			return err
		}
		all[rm.id] = wanted
	}
	if len(all) == 0 {
		w.Releases = append(w.Releases, key)
	} else {
		w.Claims = append(w.Claims, store.ClaimOf(key, all))
	}
	return nil
}

// check refuses a tournament that does not fit beside an organiser's others.
func (q Quotas) check(others orders, computerGames int, isNew bool) error {
	ordered := 0
	for _, games := range others {
		ordered += games
	}
	switch {
	case isNew && len(others) >= q.Tournaments:
		return &QuotaError{fmt.Sprintf("unfinished tournaments: the limit is %d", q.Tournaments)}
	case computerGames > 0 && ordered+computerGames > q.ComputerGames:
		return &QuotaError{fmt.Sprintf("games for the computer: this tournament has %d, your other unfinished ones have %d, and the limit is %d",
			computerGames, ordered, q.ComputerGames)}
	default:
		return nil
	}
}
