package feed

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// endedRetention is how long a feed remembers that it has reported a game's end, in case a late notification names the
// game again.
const endedRetention = 30 * time.Second

// A Kind is the type of an Update.
type Kind int

// The kinds of updates.
const (
	Nothing  Kind = iota // There is no update at the moment.
	Turn                 // It is the player's turn in Game.
	Outcome              // Game has ended.
	CaughtUp             // All turns that were waiting when the feed opened have been reported.
	Idle                 // The player has no unfinished games and no upcoming tournament games.
)

// An Update is one item in a player's feed.
type Update struct {
	Kind Kind
	Game *match.Snapshot
	// Outages holds the outages that were known at the time of a Turn.
	Outages match.Outages
}

// A Feed reports updates about one player's games. It is not safe for concurrent use.
type Feed struct {
	hub     *Hub
	player  *match.Player
	changes *changes

	// toRead holds the changes that have been taken but not processed yet.
	toRead []change
	// lastTake is the time at which changes were last taken.
	lastTake time.Time
	// games holds the player's unfinished games. ended maps each recently finished game to the time at which its end
	// was reported.
	games    map[match.ID]*followedGame
	ended    map[match.ID]time.Time
	caughtUp bool
	// endedSince is the time since which every reported end of a game is still in the ended map.
	endedSince time.Time
	idle       idleState
	// isEntrant is true if the player was an active entrant of a tournament when the store was last checked.
	isEntrant bool
}

// An idleState is a feed's progress toward reporting Idle. It is reset whenever one of the player's games changes.
type idleState int

const (
	idleUnchecked idleState = iota
	idleConfirmed
	idleReported
)

// A followedGame is pinned in the cache. version is the last version that the feed has processed.
type followedGame struct {
	hold    games.Hold
	version int
}

// Open returns a player's feed, which starts by reporting every game in which it is the player's turn. Call Close when
// done.
func (h *Hub) Open(ctx context.Context, player *match.Player) (*Feed, error) {
	f := &Feed{
		hub: h, player: player, changes: newChanges(),
		games: map[match.ID]*followedGame{}, ended: map[match.ID]time.Time{}, endedSince: time.Now(),
	}
	h.add(f) // Subscribe before reading the store, so that no change is missed.
	if err := f.checkStore(ctx); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Close unsubscribes the feed and unpins the player's games.
func (f *Feed) Close() {
	f.hub.remove(f)
	for _, game := range f.games {
		game.hold.Release()
	}
}

// Ready returns a channel that is signaled when Next might have another update.
func (f *Feed) Ready() <-chan struct{} { return f.changes.ready }

// Next returns the next update, whose Kind is Nothing if there is none at the moment. After an error the feed cannot be
// used any more.
func (f *Feed) Next(ctx context.Context) (Update, error) {
	for {
		if len(f.toRead) > 0 {
			next := f.toRead[0]
			f.toRead = f.toRead[1:]
			if update, err := f.read(ctx, next); err != nil || update.Kind != Nothing {
				return update, err
			}
			continue
		}
		if !f.caughtUp {
			f.caughtUp = true
			return Update{Kind: CaughtUp}, nil
		}
		if err := f.takeChanges(ctx); err != nil {
			return Update{}, err
		}
		switch {
		case len(f.toRead) > 0:
			continue
		case len(f.games) > 0 || f.isEntrant || f.idle == idleReported:
			return Update{}, nil
		case f.idle == idleConfirmed:
			f.idle = idleReported
			return Update{Kind: Idle}, nil
		default:
			// A bot might exit when it receives Idle, so first check the store for any change whose notification has
			// not arrived yet.
			if err := f.checkStore(ctx); err != nil {
				return Update{}, err
			}
		}
	}
}

func (f *Feed) takeChanges(ctx context.Context) error {
	games, stored, entriesChanged, err := f.changes.take()
	// After a resync, check again whether an entrant is still active, because the notification of the tournament's end
	// might have been lost.
	if err == nil && (entriesChanged || (f.isEntrant && stored != nil)) {
		err = f.checkEntries(ctx)
	}
	f.toRead = games
	if stored != nil {
		f.queueDifferences(stored)
	}
	// Remove old games from f.ended. The changes that were just taken can be as old as the previous take, so the cutoff
	// is relative to that take.
	if cutoff := f.lastTake.Add(-endedRetention); cutoff.Sub(f.endedSince) > endedRetention {
		f.endedSince = cutoff
		maps.DeleteFunc(f.ended, func(_ match.ID, when time.Time) bool { return when.Before(cutoff) })
	}
	f.lastTake = time.Now()
	return err
}

func (f *Feed) checkEntries(ctx context.Context) (err error) {
	was := f.isEntrant
	f.isEntrant, err = f.hub.config.DB.IsActiveEntrant(ctx, f.player.ID)
	if was {
		f.idle = idleUnchecked
	}
	return err
}

func (f *Feed) checkStore(ctx context.Context) error {
	// Check for tournaments before games. Once the player is in no tournament, none can start a game that the read
	// below would miss.
	if err := f.checkEntries(ctx); err != nil {
		return err
	}
	heads, err := f.hub.unfinished(ctx, []string{f.player.ID})
	if err == nil {
		f.queueDifferences(heads[f.player.ID])
		f.idle = idleConfirmed
	}
	return err
}

// queueDifferences compares the feed's games with the store's list of unfinished games, and queues a read of each game
// that differs. It does not trust the list itself, because a difference usually means only that the game has changed
// since the list was read.
func (f *Feed) queueDifferences(stored []store.Head) {
	listed := make(map[match.ID]bool, len(stored))
	for _, head := range stored {
		listed[head.ID] = true
		if game := f.games[head.ID]; game != nil && game.version < head.Version {
			f.toRead = append(f.toRead, change{head.ID, head.Version})
		} else if game == nil || game.version > head.Version {
			f.toRead = append(f.toRead, change{head.ID, unknownVersion})
		}
	}
	for id := range f.games {
		if !listed[id] {
			f.toRead = append(f.toRead, change{id, unknownVersion})
		}
	}
}

// read processes a changed game, and returns the update for it, if any.
func (f *Feed) read(ctx context.Context, c change) (Update, error) {
	known := f.games[c.game]
	if known == nil {
		known = &followedGame{hold: f.hub.config.Referee.Hold(c.game)}
		f.games[c.game] = known
	}
	var game *match.Snapshot
	var err error
	if c.version == unknownVersion {
		game, err = known.hold.Current(ctx)
	} else {
		game, err = known.hold.AtLeast(ctx, c.version)
	}
	switch {
	case errors.Is(err, store.ErrNewer) && store.IsUnreadable(err):
		return Update{}, nil // A newer server might be running the game, so keep it: the player is not idle.
	case games.IsMissingOrUnreadable(err), err == nil && game.Seats.SideOf(f.player) == engine.None:
		f.forget(c.game) // The game is damaged, or the store has lost the game or the player's seat in it.
		return Update{}, nil
	case err != nil:
		return Update{}, err
	case game.Over():
		return f.end(game, known.version != 0), nil
	case game.Version == known.version:
		return Update{}, nil
	}
	known.version = game.Version
	f.idle = idleUnchecked
	if mover := game.Seats.Holder(game.Turn()); mover == nil || mover.ID != f.player.ID {
		return Update{}, nil
	}
	uptime := f.hub.config.Uptime
	if uptime.Known().Stale() {
		// An outage might have just ended, and the turn's deadline must include the extra time.
		if err := uptime.Confirm(ctx, time.Now()); err != nil {
			return Update{}, err
		}
	}
	return Update{Kind: Turn, Game: game, Outages: uptime.Known().Outages}, nil
}

// end returns the Outcome update for a finished game, at most once. If seenUnfinished is false, the game was already
// over when the feed first read it. Either it started and ended between two reads, and end reports it, or it is an old
// game whose rematch has just been offered, and end ignores it.
func (f *Feed) end(game *match.Snapshot, seenUnfinished bool) Update {
	f.forget(game.ID)
	game = game.BeforeRematchOffers()
	_, reportedBefore := f.ended[game.ID]
	if !seenUnfinished && (reportedBefore || game.Updated.Before(f.endedSince.Truncate(time.Microsecond))) {
		return Update{}
	}
	f.ended[game.ID] = time.Now()
	f.idle = idleUnchecked
	return Update{Kind: Outcome, Game: game}
}

func (f *Feed) forget(id match.ID) {
	f.games[id].hold.Release()
	delete(f.games, id)
}
