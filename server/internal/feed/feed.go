package feed

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// endedMemory is how long a feed remembers that it has told of a game's end, in
// case a late hint marks the game again.
const endedMemory = 30 * time.Second

// A Kind tells what some news is.
type Kind int

// These are the kinds.
const (
	Nothing  Kind = iota // There is no news for now.
	Turn                 // The player is to move in Game.
	Outcome              // Game has ended.
	CaughtUp             // Every turn that was waiting when the feed opened has been told.
	Idle                 // The player has no unfinished game.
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
	hub    *Hub
	player *match.Player
	marks  *marks

	// toRead is the marks that have been taken and not yet looked into.
	toRead []mark
	taken  time.Time
	// games is the player's unfinished games, and ended says when others were found to be over.
	games    map[match.ID]*followed
	ended    map[match.ID]time.Time
	caughtUp bool
	// idleChecked says that the store has been asked for games since the last one ended.
	idleChecked, idleTold bool
}

// A followed game is held in memory, and has been looked at up to a version.
type followed struct {
	hold    referee.Hold
	version int
}

// Open returns a feed, which begins with every turn that is waiting. Close it when done.
func (h *Hub) Open(ctx context.Context, player *match.Player) (*Feed, error) {
	f := &Feed{hub: h, player: player, marks: newMarks(), games: map[match.ID]*followed{}, ended: map[match.ID]time.Time{}}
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
func (f *Feed) Ready() <-chan struct{} { return f.marks.ready }

// Stopping is closed once the server is stopping.
func (f *Feed) Stopping() <-chan struct{} { return f.hub.stopping }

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
		if err := f.takeMarks(); err != nil {
			return News{}, err
		}
		switch {
		case len(f.toRead) > 0:
			continue
		case len(f.games) > 0 || f.idleTold:
			return News{}, nil
		case f.idleChecked:
			f.idleTold = true
			return News{Kind: Idle}, nil
		default: // A bot may stop on hearing that it is idle, so no hint that is on its way may be missed.
			if err := f.askStore(ctx); err != nil {
				return News{}, err
			}
		}
	}
}

func (f *Feed) takeMarks() error {
	games, stored, err := f.marks.take()
	f.toRead = games
	if stored != nil {
		f.compare(stored)
		// The marks just taken may be as old as the last taking.
		maps.DeleteFunc(f.ended, func(_ match.ID, when time.Time) bool { return f.taken.Sub(when) > endedMemory })
	}
	f.taken = time.Now()
	return err
}

func (f *Feed) askStore(ctx context.Context) error {
	heads, err := f.hub.unfinished(ctx, []string{f.player.ID})
	if err == nil {
		f.compare(heads[f.player.ID])
		f.idleChecked = true
	}
	return err
}

// compare marks the games in which the feed differs from the store's list of unfinished
// ones. Most often that is only because they have moved on since the list was made.
func (f *Feed) compare(stored []store.Head) {
	listed := make(map[match.ID]bool, len(stored))
	for _, head := range stored {
		listed[head.Game] = true
		if game := f.games[head.Game]; game != nil && game.version < head.Version {
			f.toRead = append(f.toRead, mark{head.Game, head.Version})
		} else if game == nil || game.version > head.Version {
			f.toRead = append(f.toRead, mark{head.Game, unknownVersion})
		}
	}
	for id := range f.games {
		if !listed[id] {
			f.toRead = append(f.toRead, mark{id, unknownVersion})
		}
	}
}

// read looks at a game that has been marked.
func (f *Feed) read(ctx context.Context, m mark) (News, error) {
	known := f.games[m.game]
	if known == nil {
		known = &followed{hold: f.hub.config.Referee.Hold(m.game)}
		f.games[m.game] = known
	}
	var game *match.Snapshot
	var err error
	if m.version == unknownVersion {
		game, err = known.hold.Current(ctx)
	} else {
		game, err = known.hold.AtLeast(ctx, m.version)
	}
	_, unreadable := errors.AsType[*referee.UnreadableError](err)
	switch {
	case unreadable, errors.Is(err, referee.ErrGameNotFound), err == nil && game.Seats.SideOf(f.player) == engine.None:
		f.forget(m.game) // The game is damaged, or the store has lost it or the player's seat.
		return News{}, nil
	case err != nil:
		return News{}, err
	case game.Over():
		return f.end(game, known.version != 0), nil
	case game.Version == known.version:
		return News{}, nil
	}
	known.version = game.Version
	f.idleChecked, f.idleTold = false, false
	if mover := game.Seats.Holder(game.Turn()); mover == nil || mover.ID != f.player.ID {
		return News{}, nil
	}
	return News{Kind: Turn, Game: game, Outages: f.hub.config.Schedule.Known().Outages}, nil
}

// end tells of a game's end once. A game that the feed has not seen unfinished either
// came and went between two looks, or is an old one whose rematch has been offered.
func (f *Feed) end(game *match.Snapshot, seenUnfinished bool) News {
	f.forget(game.ID)
	if _, told := f.ended[game.ID]; !seenUnfinished && (told || game.Rematch != "") {
		return News{}
	}
	f.ended[game.ID] = time.Now()
	f.idleChecked, f.idleTold = false, false
	return News{Kind: Outcome, Game: game}
}

func (f *Feed) forget(id match.ID) {
	f.games[id].hold.Release()
	delete(f.games, id)
}
