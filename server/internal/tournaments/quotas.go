package tournaments

import (
	"context"
	"fmt"
	"math"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Quotas bound what an organizer can order.
type Quotas struct {
	// Tournaments is how many of theirs may be unfinished, Games how many games those may
	// hold in all, and ComputerGames how many of them the computer may have to play.
	Tournaments, Games, ComputerGames int
	// GamesAtOnce is how many of one tournament's games are played at a time. The rest wait.
	GamesAtOnce int
}

// A QuotaError rejects a tournament that is past a quota.
type QuotaError struct{ What string }

func (e *QuotaError) Error() string { return "too many " + e.What }

// chargeQuota counts a tournament against its organizer's quotas when it is created, and again when it
// starts and its size is known. It rejects one that does not fit. The write checks that again, so
// tournaments that race for the last of a quota cannot both have it.
func (d *Director) chargeQuota(
	ctx context.Context, w *store.Write, t *tournament.Tournament, e tournament.Event,
) error {
	setup, entrants := t.Setup, t.EntrantCount()
	var wanted store.Usage
	switch {
	case e.Created != nil:
		setup, entrants = *e.Created, len(e.Created.Roster)+len(e.Created.Settings.Computers)
		wanted.Tournaments = 1
	case e.RoundOpened == nil || e.RoundOpened.Number != 1:
		return nil
	}
	wanted.Games, wanted.ComputerGames = setup.Settings.GameCount(entrants), setup.Settings.ComputerGames(entrants)
	others, err := d.config.DB.OtherUsage(ctx, setup.Organizer.ID, t.ID)
	if err != nil {
		return err
	}
	q := d.config.Quotas
	allowed := q.leftForOthers(wanted)
	const figures = ": this tournament has %d, your other unfinished tournaments have %d, and the limit is %d"
	switch {
	case others.Tournaments > allowed.Tournaments:
		return &QuotaError{fmt.Sprintf("unfinished tournaments: the limit is %d", q.Tournaments)}
	case others.Games > allowed.Games:
		return &QuotaError{fmt.Sprintf("games"+figures, wanted.Games, others.Games, q.Games)}
	case others.ComputerGames > allowed.ComputerGames:
		return &QuotaError{fmt.Sprintf(
			"games played by the computer"+figures, wanted.ComputerGames, others.ComputerGames, q.ComputerGames)}
	}
	w.Require(store.OtherUsageAtMost(setup.Organizer.ID, t.ID, allowed))
	w.Add(store.SetUsage(t.ID, wanted))
	return nil
}

// leftForOthers returns how much an organizer's other tournaments may use if this one is to fit.
func (q Quotas) leftForOthers(wanted store.Usage) store.Usage {
	left := func(quota, wanted int) int {
		if wanted == 0 { // It takes none of this quota, even if that has been lowered.
			return math.MaxInt
		}
		return quota - wanted
	}
	return store.Usage{
		Tournaments:   left(q.Tournaments, wanted.Tournaments),
		Games:         left(q.Games, wanted.Games),
		ComputerGames: left(q.ComputerGames, wanted.ComputerGames),
	}
}
