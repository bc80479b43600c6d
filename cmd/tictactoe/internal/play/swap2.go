package play

import (
	"errors"
	"strings"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
)

// ErrSidesNotSettled is the error for a draw offer during a Swap2 opening.
var ErrSidesNotSettled = errors.New("a draw cannot be offered until the sides are settled")

var sideNames = map[string]engine.Mark{"x": engine.X, "black": engine.X, "o": engine.O, "white": engine.O}

// ParseSide returns the side that a word names, in any letter case, or None if it does not name a side.
func ParseSide(word string) engine.Mark { return sideNames[strings.ToLower(strings.TrimSpace(word))] }

// InOpening reports whether the game is waiting for a player to play a step of Swap2.
func (p Position) InOpening() bool { return p.Swap2.InProgress() && p.Turn != engine.None }

// TurnCount returns the number of moves so far, where each step of Swap2 counts as one move.
func (p Position) TurnCount() int { return stepCount(p.Swap2) + p.MoveCount - p.Swap2.Stones }

// stepCount returns the number of steps that have been played: one or two that place stones, and the choice of side.
func stepCount(s engine.Swap2State) int {
	if s.Stones == 0 {
		return 0
	}
	steps := 1
	if s.Stones > engine.PlaceThree.Stones() {
		steps++
	}
	if !s.InProgress() {
		steps++
	}
	return steps
}

// Placer returns the side that is now held by the player who placed the stone of a move, counted from 1.
func Placer(s engine.Swap2State, number int) engine.Mark {
	switch {
	case s.Opener == engine.None, number > s.Stones && !s.InProgress():
		return match.SideOfMove(number - 1)
	case number <= engine.PlaceThree.Stones():
		return s.SideOfStep(engine.PlaceThree)
	default:
		return s.SideOfStep(engine.ChooseOrPlaceTwo)
	}
}
