package match

import (
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

// A Setup is how a game begins.
type Setup struct {
	Rules  Rules `json:"rules"`
	Listed bool  `json:"listed,omitempty"`
	// Seats is embedded so that the JSON has its fields at the top.
	Seats
	// Invited is the id of the only player who may take the empty seat. If it
	// is empty, anyone may.
	Invited string `json:"invited,omitempty"`
	// Previous is the game whose rematch this is. Format 1 did not keep it.
	Previous ID `json:"previous,omitempty"`
	// Opening is the moves that are on the board at the start, X's first.
	Opening []engine.Cell `json:"opening,omitempty"`
	// OpeningRepeated says that this is the second game on a fair opening, and so the last.
	OpeningRepeated bool `json:"opening_repeated,omitempty"`
	// Tournament, unless empty, has made the game. Then even a side's first move is
	// charged, and running out of time for it loses.
	Tournament ID `json:"tournament,omitempty"`
}

// Rules are a game's terms, with no field left to a default.
type Rules struct {
	Size      int            `json:"size"`
	WinLength int            `json:"win_length"`
	Variant   engine.Variant `json:"variant,omitempty"`
	// MoveTimeout is zero only offline, where there is no limit.
	MoveTimeout time.Duration `json:"move_timeout_ns"`
	Clock       Clock         `json:"clock,omitzero"`
	// FairOpening says that the game's opening is one of package book's.
	FairOpening bool `json:"fair_opening,omitempty"`
	// Strict makes an illegal move lose the game.
	Strict bool `json:"strict,omitempty"`
}

// Board returns the rules that the board itself holds a game to.
func (r Rules) Board() engine.Rules {
	return engine.Rules{Size: r.Size, WinLength: r.WinLength, Variant: r.Variant}
}

var errEndsTheGame = errors.New("an opening must not end the game")

// An OpeningError says why a game cannot start from an opening.
type OpeningError struct {
	// Number says which move is at fault, from 1.
	Number int
	Cell   engine.Cell
	// Cause is the board's refusal, or says that the move ends the game.
	Cause error
}

func (e *OpeningError) Error() string { return fmt.Sprintf("fails at move %d: %v", e.Number, e.Cause) }

// Start returns the board after an opening.
func (r Rules) Start(opening []engine.Cell) (*engine.Game, error) {
	board, err := engine.New(r.Board())
	if err != nil {
		return nil, err
	}
	for i, cell := range opening {
		err := board.Play(board.Turn(), cell)
		if err == nil && board.Status() != engine.InProgress {
			err = errEndsTheGame
		}
		if err != nil {
			return nil, &OpeningError{Number: i + 1, Cell: cell, Cause: err}
		}
	}
	return board, nil
}

// Mover returns the side that makes the move with an index, from 0.
func Mover(index int) engine.Mark {
	if index%2 == 0 {
		return engine.X
	}
	return engine.O
}
