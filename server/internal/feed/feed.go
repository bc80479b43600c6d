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

// endedMemory is how long a feed remembers that it has told of a game's end, in
// case a late hint names the game again.
const endedMemory = 30 * time.Second

// A Kind tells what some news is.
type Kind int

// These are the kinds.
const (
	Nothing  Kind = iota // There is no news for now.
	Turn                 // The player is to move in Game.
	Outcome              // Game has ended.
	CaughtUp             // Every turn that was waiting when the feed opened has been told.
	Idle                 // The player has no unfinished game, and none to come.
)

// News is one thing for a player to know.
type News struct {
	Kind Kind
	Game *match.Snapshot
	// Outages are those known as of a Turn.
	Outages match.Outages
}

// A Feed is the news of one player's games. It serves one goroutine.
type Feed struct {
	hub     *Hub
	player  *match.Player
	changes *changes

	// toRead is the changes that have been taken and not yet looked into.
	toRead []change
	// taken is when changes were last taken.
	taken time.Time
	// games is the player's unfinished games, and ended says when others were found to be over.
	games    map[match.ID]*followed
	ended    map[match.ID]time.Time
	caughtUp bool
	// endedSince is the time from which ended is complete.
	endedSince time.Time
	idleness   idleness
	// entered says that a tournament had games to come for the player when the store was last asked.
	entered bool
}

// An idleness is how far a feed has got, since its last news of a game, toward saying that there are none.
type idleness int

const (
	unchecked idleness = iota
	checkedWithStore
	told
)

// A followed game is held in memory, and has been looked at up to a version.
type followed struct {
	hold    games.Hold
	version int
}

// Open returns a feed, which begins with every turn that is waiting. Close it when done.
func (h *Hub) Open(ctx context.Context, player *match.Player) (*Feed, error) {
	f := &Feed{
		hub: h, player: player, changes: newChanges(),
		games: map[match.ID]*followed{}, ended: map[match.ID]time.Time{}, endedSince: time.Now(),
	}
	h.add(f) // This comes before looking, so that nothing slips between.
	if err := f.askStore(ctx); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Close lets the player's games leave memory.
func (f *Feed) Close() {
	f.hub.remove(f)
	for _, game := range f.games {
		game.hold.Release()
	}
}

// Ready yields when Next may have news again.
func (f *Feed) Ready() <-chan struct{} { return f.changes.ready }

// Next returns the next news, or Nothing if there is none for now. After an error the feed is of no use.
func (f *Feed) Next(ctx context.Context) (News, error) {
	for {
		if len(f.toRead) > 0 {
			next := f.toRead[0]
			f.toRead = f.toRead[1:]
			if news, err := f.read(ctx, next); err != nil || news.Kind != Nothing {
				return news, err
			}
			continue
		}
		if !f.caughtUp {
			f.caughtUp = true
			return News{Kind: CaughtUp}, nil
		}
		if err := f.takeChanges(ctx); err != nil {
			return News{}, err
		}
		switch {
		case len(f.toRead) > 0:
			continue
		case len(f.games) > 0 || f.entered || f.idleness == told:
			return News{}, nil
		case f.idleness == checkedWithStore:
			f.idleness = told
			return News{Kind: Idle}, nil
		default: // A bot may stop on hearing that it is idle, so no hint that is on its way may be missed.
			if err := f.askStore(ctx); err != nil {
				return News{}, err
			}
		}
	}
}

func (f *Feed) takeChanges(ctx context.Context) error {
	games, stored, entries, err := f.changes.take()
	if err == nil && (entries || f.entered && stored != nil) { // The end of a tournament may have been missed.
		err = f.askEntries(ctx)
	}
	f.toRead = games
	if stored != nil {
		f.compare(stored)
	}
	// The changes just taken may be as old as the last taking.
	if longAgo := f.taken.Add(-endedMemory); longAgo.Sub(f.endedSince) > endedMemory {
		f.endedSince = longAgo
		maps.DeleteFunc(f.ended, func(_ match.ID, when time.Time) bool { return when.Before(longAgo) })
	}
	f.taken = time.Now()
	return err
}

func (f *Feed) askEntries(ctx context.Context) (err error) {
	was := f.entered
	f.entered, err = f.hub.config.DB.IsActiveEntrant(ctx, f.player.ID)
	if was {
		f.idleness = unchecked
	}
	return err
}

func (f *Feed) askStore(ctx context.Context) error {
	// Entries come first: once the player has none, no tournament can add to their games.
	if err := f.askEntries(ctx); err != nil {
		return err
	}
	heads, err := f.hub.unfinished(ctx, []string{f.player.ID})
	if err == nil {
		f.compare(heads[f.player.ID])
		f.idleness = checkedWithStore
	}
	return err
}

// compare finds the games in which the feed differs from the store's list of unfinished
// ones. Most often that is only because they have moved on since the list was made.
func (f *Feed) compare(stored []store.Head) {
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

// read looks at a game that has changed.
func (f *Feed) read(ctx context.Context, c change) (News, error) {
	known := f.games[c.game]
	if known == nil {
		known = &followed{hold: f.hub.config.Referee.Hold(c.game)}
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
		return News{}, nil // Another server may referee it, so the player is not idle.
	case games.IsLost(err), err == nil && game.Seats.SideOf(f.player) == engine.None:
		f.forget(c.game) // The game is damaged, or the store has lost it or the player's seat.
		return News{}, nil
	case err != nil:
		return News{}, err
	case game.Over():
		return f.end(game, known.version != 0), nil
	case game.Version == known.version:
		return News{}, nil
	}
	known.version = game.Version
	f.idleness = unchecked
	if mover := game.Seats.Holder(game.Turn()); mover == nil || mover.ID != f.player.ID {
		return News{}, nil
	}
	uptime := f.hub.config.Uptime
	if uptime.Known().Stale() { // An outage may just have ended, and the turn must include the time that it gives.
		if err := uptime.Confirm(ctx, time.Now()); err != nil {
			return News{}, err
		}
	}
	return News{Kind: Turn, Game: game, Outages: uptime.Known().Outages}, nil
}

// end tells of a game's end once. A game that the feed has not seen unfinished may have
// come and gone between two looks, or be an old one whose rematch has just been offered.
func (f *Feed) end(game *match.Snapshot, seenUnfinished bool) News {
	f.forget(game.ID)
	if game.Rematch != "" {
		game = game.At(game.Version - 1)
	}
	_, toldBefore := f.ended[game.ID]
	if !seenUnfinished && (toldBefore || game.Updated.Before(f.endedSince.Truncate(time.Microsecond))) {
		return News{}
	}
	f.ended[game.ID] = time.Now()
	f.idleness = unchecked
	return News{Kind: Outcome, Game: game}
}

func (f *Feed) forget(id match.ID) {
	f.games[id].hold.Release()
	delete(f.games, id)
}
