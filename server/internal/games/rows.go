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

// encode returns an event as the store keeps it, under a new tag.
func encode(e match.Event) store.Event {
	row := store.Event{
		Tag: rand.Int32(), Kind: int(e.Kind), At: e.Time.UnixMicro(),
		Mark: int(e.Mark), Row: e.Cell.Row, Col: e.Cell.Col, Charged: e.Charged.Microseconds(),
	}
	if e.Detail != (match.Detail{}) {
		text, _ := json.Marshal(e.Detail) // A detail holds nothing that JSON cannot.
		row.Detail = string(text)
	}
	return row
}

// decode returns the event in a row. It rejects one that it cannot read in full,
// since a game with terms that this release does not know would be misjudged.
func decode(row store.Event) (match.Event, error) {
	e := match.Event{
		Kind: match.Kind(row.Kind), Time: time.UnixMicro(row.At).UTC(),
		Mark: engine.Mark(row.Mark), Cell: engine.Cell{Row: row.Row, Col: row.Col},
		Charged: time.Duration(row.Charged) * time.Microsecond,
	}
	if row.Detail != "" {
		if err := store.DecodeDetail(row.Detail, &e.Detail); err != nil {
			return e, err
		}
	}
	if setup := e.Detail.Setup; setup != nil && setup.Rules.Size > match.MaxServerSize {
		return e, fmt.Errorf("%w: the board size %d is too large", store.ErrDamaged, setup.Rules.Size)
	}
	if !e.Understood() {
		return e, fmt.Errorf("%w: unsupported event of kind %d with the detail %q", store.ErrNewer, row.Kind, row.Detail)
	}
	return e, nil
}

// listing returns how the indexes are to know a game in which some seats have
// just been taken.
func listing(s *match.Snapshot, taken match.Seats) store.Listing {
	l := store.Listing{X: personID(taken.X), O: personID(taken.O), Phase: store.Playing, Due: s.Due(nil).UnixMicro()}
	switch {
	case s.Over() && s.Setup.Tournament != "": // It is deleted with its tournament.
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

// relisting returns the listing after a decision, or nil if the old one will do.
// It does after a plain move, which can only make the game fall due later. With a
// clock no move is plain, since the other side may have far less time.
func relisting(d match.Decision) *store.Listing {
	goesOn := d.Event.Kind == match.Moved && !d.Next.Over()
	plainMove := goesOn && d.Next.ComputerToMove() == 0 && !d.Next.Setup.Rules.Clock.Set()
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
