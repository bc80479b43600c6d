package classic

import "github.com/tictactoe/tictactoe/engine"

// A move on a Board returns one of these results.
const (
	Win       = 1
	Draw      = 0
	Undecided = -1
)

// A Board is an N×N game that is won by filling a whole row, column or diagonal. Player A is X
// and moves first. In every method, x is the row and y is the column, both numbered from 0, and
// every error is an [*Error]. The zero value is an empty 3×3 board. Copy a Board with
// [Board.Clone], not by assignment.
type Board struct {
	_    noCopy
	game engine.Game
}

// Reset starts a new game on a board of the given size, from 1 to [engine.MaxSize].
// If it returns an error, the current game is unchanged.
func (b *Board) Reset(size int) error {
	if size == 0 { // engine.New would treat 0 as the default size.
		return newError(engine.ErrBadRules)
	}
	game, err := engine.New(engine.Rules{Size: size})
	if err != nil {
		return newError(err)
	}
	b.game = *game
	return nil
}

var runeOfMark = map[engine.Mark]rune{engine.None: ' ', engine.X: 'X', engine.O: 'O'}

// BoardValue returns the content of a cell: ' ', 'X' or 'O'.
func (b *Board) BoardValue(x, y int) (rune, error) {
	if size := b.game.Rules().Size; min(x, y) < 0 || max(x, y) >= size {
		return ' ', newError(engine.ErrOffBoard)
	}
	return runeOfMark[b.game.At(engine.Cell{Row: x, Col: y})], nil
}

// PlayerAMove places an X and returns Win, Draw or Undecided.
func (b *Board) PlayerAMove(x, y int) (int, error) { return b.move(engine.X, x, y) }

// PlayerBMove places an O and returns Win, Draw or Undecided.
func (b *Board) PlayerBMove(x, y int) (int, error) { return b.move(engine.O, x, y) }

func (b *Board) move(mark engine.Mark, x, y int) (int, error) {
	if err := b.game.Play(mark, engine.Cell{Row: x, Col: y}); err != nil {
		return Undecided, newError(err)
	}
	switch b.game.Status() {
	case engine.InProgress:
		return Undecided, nil
	case engine.Draw:
		return Draw, nil
	default:
		return Win, nil
	}
}

// Clone returns an independent copy of b.
func (b *Board) Clone() *Board { return &Board{game: *b.game.Clone()} }

// String returns the board with one line per row and "." for an empty cell. For a board
// with more than 100 rows, it returns only the size and the number of marks.
func (b *Board) String() string { return formatBoard(&b.game) }
