package store

import (
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A Phase is a stage in a game's life.
type Phase int64

// The phases. Their numbers are stored, and queries name them.
const (
	Open     Phase = 0
	Reserved Phase = 1
	Playing  Phase = 2
	Over     Phase = 3
)

// A Listing is what the indexes know of a game. The log remains the truth.
type Listing struct {
	X, O  string // the ids of the people seated, or empty
	Phase Phase
	// Due is when a server should next look at an unfinished game, and when a
	// finished one ended. It may be early but never late, so a move, which only
	// pushes the deadline back, need not rewrite it.
	Due time.Time
}

// computerLease is how long the server that began the computer's turn has it to
// itself, before any server may take it up.
const computerLease = 2 * time.Second

// ListingOf returns the listing of a game that has just reached s.
func ListingOf(s *match.Snapshot) Listing {
	l := Listing{X: personID(s.X), O: personID(s.O), Phase: Playing, Due: s.Deadline()}
	switch {
	case s.Over():
		l.Phase, l.Due = Over, s.Updated
	case s.Open():
		l.Phase = Open
	case s.Waiting():
		l.Phase = Reserved
	case s.ComputerToMove() != 0:
		l.Due = s.Updated.Add(min(computerLease, s.Allowance()/2))
	}
	return l
}

func personID(p *match.Player) string {
	if p == nil || p.Computer != 0 {
		return ""
	}
	return p.ID
}

// Creation returns the write that stores a new game, m, made by e.
func Creation(m *match.Match, e match.Event) Create {
	return Create{Game: m.ID, Event: e, Listed: m.Listed, Listing: ListingOf(m.Snapshot)}
}

// Change returns the write that stores e, which has brought a game to m.
func Change(m *match.Match, e match.Event) Append {
	a := Append{Game: m.ID, Version: m.Version, Event: e}
	plainMove := e.Kind == match.Moved && !m.Over() && m.ComputerToMove() == 0
	if !plainMove && e.Kind != match.RematchOffered {
		a.Listing = new(ListingOf(m.Snapshot))
	}
	return a
}
