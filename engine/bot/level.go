package bot

import (
	"math/rand/v2"
	"strconv"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
)

// A Level is how well the computer plays.
type Level int

// The levels are listed from the weakest to the strongest.
const (
	// Easy builds its own lines, and may overlook a win or a threat.
	Easy Level = 1
	// Medium takes a win and blocks a loss, but looks no further ahead.
	Medium Level = 2
	// Hard is perfect where it can solve the board in time. Elsewhere it
	// searches a few moves ahead, and further along forcing lines.
	Hard Level = 3
	// Expert is Hard with a search that goes on for as long as it may think.
	Expert Level = 4
)

// String returns "easy", "medium", "hard" or "expert".
func (l Level) String() string {
	switch l {
	case Easy:
		return "easy"
	case Medium:
		return "medium"
	case Hard:
		return "hard"
	case Expert:
		return "expert"
	default:
		return "Level(" + strconv.Itoa(int(l)) + ")"
	}
}

const (
	// Easy and Medium choose at random among this many of the moves that look best.
	easyChoices   = 10
	mediumChoices = 3
	// hardPositions is how many positions Hard looks at.
	hardPositions = 500
)

func easyMove(p *search.Position, random *rand.Rand) engine.Cell {
	if c, ok := p.WinningMove(); ok && random.IntN(4) > 0 {
		return c
	}
	if c, ok := p.BlockingMove(); ok && random.IntN(3) == 0 {
		return c
	}
	return p.LikelyMove(easyChoices, false, random)
}

func mediumMove(p *search.Position, random *rand.Rand) engine.Cell {
	if c, ok := p.ForcedMove(); ok {
		return c
	}
	return p.LikelyMove(mediumChoices, true, random)
}
