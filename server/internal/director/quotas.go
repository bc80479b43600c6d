package director

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournament"
)

// Quotas bound what an organiser can order.
type Quotas struct {
	// Tournaments is how many of theirs may be unfinished, Games how many games those may
	// hold in all, and ComputerGames how many of them the computer may have to play.
	Tournaments, Games, ComputerGames int
	// GamesAtOnce is how many of one tournament's games are played at a time. The rest wait.
	GamesAtOnce int
}

// A QuotaError refuses a tournament that is past a quota.
type QuotaError struct{ What string }

func (e *QuotaError) Error() string { return "too many " + e.What }

// usages are what each of an organiser's unfinished tournaments takes of the quotas. They are
// one claim, so that the store settles a race for the last of a quota.
type usages map[match.ID]usage

type usage struct {
	Games         int `json:"games"`
	ComputerGames int `json:"computer_games"`
}

const usageKind = "tournament quota"

// quotaLocks queue this server's changes to each organizer's usages, which would otherwise keep losing
// races against each other. Organizers share them. One is taken after the lock of a room.
type quotaLocks [64]*semaphore.Weighted

func newQuotaLocks() (locks quotaLocks) {
	for i := range locks {
		locks[i] = semaphore.NewWeighted(1)
	}
	return locks
}

func (locks *quotaLocks) of(organizer string) *semaphore.Weighted {
	return locks[crc32.ChecksumIEEE([]byte(organizer))%uint32(len(locks))]
}

// quotaChange returns the setup and the size of a tournament if an event changes its usage, and otherwise nil.
func quotaChange(rm *room, e tournament.Event) (setup *tournament.Setup, entrants int) {
	switch {
	case e.Created != nil:
		return e.Created, len(e.Created.Roster) + len(e.Created.Settings.Computers)
	case e.Closed != 0, e.RoundOpened != nil && e.RoundOpened.Number == 1:
		return &rm.state.Setup, len(rm.state.Entrants())
	default:
		return nil, 0
	}
}

// chargeQuota adds to a write the change that an event makes to its organizer's usages, or rejects it.
func (d *Director) chargeQuota(
	ctx context.Context, w *store.Write, id match.ID, e tournament.Event, setup *tournament.Setup, entrants int,
) error {
	key := store.Key{Kind: usageKind, Name: []byte(setup.Organizer.ID)}
	stored, err := d.config.Reader.Value(ctx, key)
	if err != nil {
		return err
	}
	if stored == "" {
		w.Unclaimed = append(w.Unclaimed, key)
	} else {
		w.Unchanged = append(w.Unchanged, store.Claim{Key: key, Value: stored})
	}
	all := usages{}
	_ = json.Unmarshal([]byte(stored), &all) // If there are none, or they are damaged, the count begins again.

	delete(all, id)
	if e.Closed == 0 {
		wanted := usage{setup.Settings.GameCount(entrants), setup.Settings.ComputerGames(entrants)}
		if err := d.config.Quotas.check(all, wanted, e.Created != nil); err != nil {
			return err
		}
		all[id] = wanted
	}
	if len(all) == 0 {
		w.Releases = append(w.Releases, key)
	} else {
		w.Claims = append(w.Claims, store.ClaimOf(key, all))
	}
	return nil
}

// check refuses a tournament that does not fit beside an organiser's others.
func (q Quotas) check(others usages, wanted usage, isNew bool) error {
	var sum usage
	for _, other := range others {
		sum.Games += other.Games
		sum.ComputerGames += other.ComputerGames
	}
	const figures = ": this tournament has %d, your other unfinished ones have %d, and the limit is %d"
	switch {
	case isNew && len(others) >= q.Tournaments:
		return &QuotaError{fmt.Sprintf("unfinished tournaments: the limit is %d", q.Tournaments)}
	case wanted.Games > 0 && sum.Games+wanted.Games > q.Games:
		return &QuotaError{fmt.Sprintf("games"+figures, wanted.Games, sum.Games, q.Games)}
	case wanted.ComputerGames > 0 && sum.ComputerGames+wanted.ComputerGames > q.ComputerGames:
		return &QuotaError{fmt.Sprintf("games for the computer"+figures, wanted.ComputerGames, sum.ComputerGames, q.ComputerGames)}
	default:
		return nil
	}
}
