package games

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// encode converts an event to a row for the store, with a new random tag.
func encode(e match.Event) store.Event {
	row := store.Event{
		Tag: rand.Int32(), Kind: int(e.Kind), At: e.Time.UnixMicro(),
		Mark: int(e.Mark), Row: e.Cell.Row, Col: e.Cell.Col, Charged: e.TimeUsed.Microseconds(),
	}
	if e.Detail != (match.Detail{}) {
		text, _ := json.Marshal(e.Detail) // Marshaling a Detail cannot fail.
		row.Detail = string(text)
	}
	return row
}

// decode converts a row to an event. It rejects an event that it does not fully understand, because this release would
// misjudge a game that uses rules it does not know.
func decode(row store.Event) (match.Event, error) {
	e := match.Event{
		Kind: match.Kind(row.Kind), Time: time.UnixMicro(row.At).UTC(),
		Mark: engine.Mark(row.Mark), Cell: engine.Cell{Row: row.Row, Col: row.Col},
		TimeUsed: time.Duration(row.Charged) * time.Microsecond,
	}
	if row.Detail != "" {
		if err := store.DecodeDetail(row.Detail, &e.Detail); err != nil {
			return e, err
		}
	}
	if setup := e.Detail.Setup; setup != nil && setup.Rules.Size > match.MaxServerSize {
		return e, fmt.Errorf("%w: the board size %d is too large", store.ErrDamaged, setup.Rules.Size)
	}
	if !e.Supported() {
		return e, fmt.Errorf("%w: unsupported event of kind %d with the detail %q",
			store.ErrNewer, row.Kind, row.Detail)
	}
	return e, nil
}

// listing returns the values by which a game is indexed. taken holds the seats that have just been filled.
func listing(s *match.Snapshot, taken match.Seats) store.Listing {
	l := store.Listing{
		X: personID(taken.X), O: personID(taken.O), Phase: store.Playing, Due: s.NextCheck(nil).UnixMicro(),
	}
	switch {
	case s.Over() && s.Setup.Tournament != "": // The game is deleted together with its tournament.
		l.Phase = store.Over
		l.Due = store.Never
	case s.Over():
		l.Phase = store.Over
		l.Due = s.Updated.UnixMicro()
	case s.Open():
		l.Phase = store.Open
	case s.Waiting():
		l.Phase = store.Reserved
	}
	return l
}

// updatedListing returns a game's listing after a decision, or nil if the stored listing is still valid.
//
// A listing's due time is allowed to be too early. So the listing stays valid after a plain move, which is one that can
// only make the due time later. A move is not plain if it ends the game, if the computer moves next, or if the game has
// a clock. With a clock, the other side might have far less time left.
func updatedListing(d match.Decision) *store.Listing {
	continues := d.Event.Kind == match.Moved && !d.Next.Over()
	plainMove := continues && d.Next.ComputerToMove() == 0 && !d.Next.Setup.Rules.Clock.Enabled()
	if plainMove || d.Event.Kind == match.RematchOffered {
		return nil
	}
	return new(listing(d.Next.Snapshot, match.Seats{}.With(d.Event.Mark, d.Event.Detail.Joiner)))
}

func personID(p *match.Player) string {
	if p == nil || p.Computer != 0 {
		return ""
	}
	return p.ID
}
