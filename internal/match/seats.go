package match

import (
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

// A Player is what anyone may know of the player of a side. Its JSON, which is stored in events,
// holds no name but only where to find it.
type Player struct {
	ID string `json:"id"`
	// Name is the one that they had when they took the seat. It is empty once it has been erased.
	Name string `json:"-"`
	// NameNumber says which of the player's own names that is, unless they play under the name of a Place.
	NameNumber int `json:"name_number,omitempty"`
	// Place counts along a tournament's roster from 1. It is zero where there is no roster.
	Place   int  `json:"place,omitempty"`
	Deleted bool `json:"-"`
	// Computer is the computer's level, and zero for everyone else.
	Computer bot.Level `json:"computer,omitempty"`
}

// Computer returns the player that the computer is at a level.
func Computer(level bot.Level) *Player {
	return &Player{ID: "computer-" + level.String(), Name: level.String() + " computer", Computer: level}
}

// Seats are the two sides of a game. An empty seat is nil, and one player may
// hold both.
type Seats struct {
	X *Player `json:"x,omitempty"`
	O *Player `json:"o,omitempty"`
}

// Holder returns who plays a side, or nil.
func (s Seats) Holder(side engine.Mark) *Player {
	switch side {
	case engine.X:
		return s.X
	case engine.O:
		return s.O
	default:
		return nil
	}
}

// With returns the seats with p playing a side.
func (s Seats) With(side engine.Mark, p *Player) Seats {
	if side == engine.X {
		s.X = p
	} else {
		s.O = p
	}
	return s
}

// HasComputer reports whether the computer plays a side.
func (s Seats) HasComputer() bool {
	return s.X != nil && s.X.Computer != 0 || s.O != nil && s.O.Computer != 0
}

// SideOf returns the side that p plays: None for a stranger, X for both.
func (s Seats) SideOf(p *Player) engine.Mark {
	switch {
	case s.holds(p, engine.X):
		return engine.X
	case s.holds(p, engine.O):
		return engine.O
	default:
		return engine.None
	}
}

func (s Seats) holds(p *Player, side engine.Mark) bool {
	holder := s.Holder(side)
	return holder != nil && holder.ID == p.ID
}

// vacant returns the side of the empty seat, or None.
func (s Seats) vacant() engine.Mark {
	switch {
	case s.X == nil:
		return engine.X
	case s.O == nil:
		return engine.O
	default:
		return engine.None
	}
}
