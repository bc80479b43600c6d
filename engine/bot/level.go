package bot

import (
	"math/rand/v2"
	"strconv"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
)

// A Level is a playing strength of the computer.
type Level int

// The levels are listed from the weakest to the strongest.
const (
	// Easy extends its own lines, and sometimes misses a win or the opponent's threat.
	Easy Level = 1
	// Medium takes an immediate win and blocks an immediate loss, but looks no further ahead.
	Medium Level = 2
	// Hard plays perfectly if it can solve the position in time. Otherwise it searches
	// a few moves ahead, and deeper in sequences of forcing moves.
	Hard Level = 3
	// Expert is like Hard, but its search is limited only by the think time. For five in a
	// row, a neural network guides the search.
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

// model returns the model that guides the level's searches.
func (l Level) model(rules engine.Rules) search.Model {
	if l == Expert {
		return search.Strongest(rules)
	}
	return search.Linear()
}

const (
	// Easy and Medium choose randomly among this many of the highest-scoring moves.
	easyChoices   = 10
	mediumChoices = 3
	// hardNodes is the node limit of Hard's search.
	hardNodes = 500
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
