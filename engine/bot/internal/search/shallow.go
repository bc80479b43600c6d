package search

import (
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/engine"
)

// WinningMove returns a move that wins immediately, if there is one.
func (p *Position) WinningMove() (engine.Cell, bool) {
	c := p.find(p.turn, makesFive)
	return p.engineCell(c), c != noCell
}

// BlockingMove returns a cell on which the opponent would win immediately, if there is one and the
// side to move is allowed to play there.
func (p *Position) BlockingMove() (engine.Cell, bool) {
	c := p.find(p.turn.other(), makesFive)
	return p.engineCell(c), c != noCell && p.allowed(c, p.turn)
}

// ForcedMove returns a move that wins immediately or, if there is none, one that blocks an immediate loss.
func (p *Position) ForcedMove() (engine.Cell, bool) {
	if c, ok := p.WinningMove(); ok {
		return c, true
	}
	return p.BlockingMove()
}

// patternValues holds a simple heuristic value for each pattern. The value is roughly a weighted count of the
// winning lines that the pattern could become part of. A line's weight grows exponentially with its number of stones.
var patternValues = [patterns]int32{
	one: 1, openOne: 4, two: 8, openTwo: 20, wideTwo: 28, widestTwo: 36,
	three: 60, openThree: 130, wideThree: 170, four: 380, openFour: 760, twoFours: 760, five: 5000,
}

// LikelyMove imitates a beginner. It scores the legal moves by patternValues, without searching, and
// returns a random one of the best n. It considers the opponent's lines only if defends is true.
func (p *Position) LikelyMove(n int, defends bool, random *rand.Rand) engine.Cell {
	var moves []move
	for c := range p.vacant.all() {
		m := move{cell: c}
		for d := range directions {
			m.priority += 5 * patternValues[p.shape(c, p.turn).pattern(d)]
			if defends {
				m.priority += 4 * patternValues[p.shape(c, p.turn.other()).pattern(d)]
			}
		}
		if p.allowed(c, p.turn) {
			moves = append(moves, m)
		}
	}
	moves = sortMoves(moves, random)
	return p.engineCell(moves[random.IntN(min(n, len(moves)))].cell)
}

// sortMoves sorts moves by descending priority, and breaks ties randomly.
func sortMoves(moves []move, random *rand.Rand) []move {
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	slices.SortStableFunc(moves, func(a, b move) int { return int(b.priority - a.priority) })
	return moves
}
