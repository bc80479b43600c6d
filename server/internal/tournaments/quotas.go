package tournaments

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Quotas limits the tournaments that one organizer can create and run.
type Quotas struct {
	// Tournaments is the maximum number of unfinished tournaments. Games is the maximum total number of games in those
	// tournaments, and ComputerGames is the maximum number of those games that the computer plays.
	Tournaments, Games, ComputerGames int
	// GamesAtOnce is the maximum number of concurrent games in one tournament. Further games wait.
	GamesAtOnce int
}

// A QuotaError reports that a tournament would exceed a quota. What names the quota, and Detail gives the numbers.
type QuotaError struct{ What, Detail string }

func (e *QuotaError) Error() string { return "too many " + e.What + ": " + e.Detail }

// chargeQuota counts a tournament against its organizer's quotas when it is created, when it starts and its size is
// known, and when a late entry makes it larger. A ladder is counted whenever its games start or end. chargeQuota
// returns an error if a quota would be exceeded.
func (d *Director) chargeQuota(
	ctx context.Context, w *store.Write, t *tournament.Tournament, e tournament.Event,
) error {
	switch {
	case e.Created != nil:
		wanted := usageOf(e.Created.Settings, e.Created.ReservedSize())
		wanted.Tournaments = 1
		return d.reserve(ctx, w, t.ID, e.Created.Organizer.ID, wanted)
	case t.Setup.Settings.IsLadder():
		return d.chargeLadderQuota(ctx, w, t, e)
	case e.RoundOpened != nil && e.RoundOpened.Number == 1:
		return d.reserve(ctx, w, t.ID, t.Setup.Organizer.ID, usageOf(t.Setup.Settings, t.ReservedSize()))
	case t.AddsLateEntrant(e) && len(t.Setup.Roster) == 0:
		err := d.reserve(ctx, w, t.ID, t.Setup.Organizer.ID, usageOf(t.Setup.Settings, t.ReservedSize()+1))
		if _, exceeded := errors.AsType[*QuotaError](err); exceeded { // Its message is meant for the organizer.
			return tournament.ErrOrganizerQuota
		}
		return err
	default:
		return nil
	}
}

func (d *Director) chargeLadderQuota(
	ctx context.Context, w *store.Write, t *tournament.Tournament, e tournament.Event,
) error {
	var live store.Usage
	live.Games, live.ComputerGames = t.LiveGamesAfter(e)
	if e.GamesStarted != nil {
		return d.reserve(ctx, w, t.ID, t.Setup.Organizer.ID, live)
	} else if e.GamesEnded != nil {
		w.Add(store.SetUsage(t.ID, live))
	}
	return nil
}

func usageOf(s tournament.Settings, entrants int) store.Usage {
	return store.Usage{Games: s.GameCount(entrants), ComputerGames: s.ComputerGames(entrants)}
}

// reserve sets a tournament's usage in w, or returns a *QuotaError. It also adds the check to w as a condition, so that
// concurrent tournaments cannot together exceed a quota.
func (d *Director) reserve(
	ctx context.Context, w *store.Write, id match.ID, organizer string, wanted store.Usage,
) error {
	others, err := d.config.DB.OtherUsage(ctx, organizer, id)
	if err != nil {
		return err
	}
	q := d.config.Quotas
	allowed := q.leftForOthers(wanted)
	const details = "this tournament has %d, your other unfinished tournaments have %d, and the limit is %d"
	switch {
	case others.Tournaments > allowed.Tournaments:
		return &QuotaError{"unfinished tournaments", fmt.Sprintf("the limit is %d", q.Tournaments)}
	case others.Games > allowed.Games:
		return &QuotaError{"games", fmt.Sprintf(details, wanted.Games, others.Games, q.Games)}
	case others.ComputerGames > allowed.ComputerGames:
		return &QuotaError{"games played by the computer",
			fmt.Sprintf(details, wanted.ComputerGames, others.ComputerGames, q.ComputerGames)}
	}
	w.Require(store.OtherUsageAtMost(organizer, id, allowed))
	w.Add(store.SetUsage(id, wanted))
	return nil
}

// leftForOthers returns the maximum usage of the organizer's other tournaments at which this one still fits.
func (q Quotas) leftForOthers(wanted store.Usage) store.Usage {
	left := func(quota, wanted int) int {
		if wanted == 0 { // The tournament uses none of this quota, so it fits even if the quota has been lowered.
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
