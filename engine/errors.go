package engine

import "errors"

// Every error of this package wraps one of these, for [errors.Is].
var (
	ErrOffBoard    = errors.New("off the board")
	ErrOccupied    = errors.New("already taken")
	ErrForbidden   = errors.New("forbidden")
	ErrGameOver    = errors.New("the game is over")
	ErrOutOfTurn   = errors.New("out of turn")
	ErrNoSuchMark  = errors.New("no such mark")
	ErrBadRules    = errors.New("invalid rules")
	ErrBadNotation = errors.New("not a cell")
)
