package search

import (
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/engine"
)

// WinningMove returns a move that wins at once, if there is one.
func (p *Position) WinningMove() (engine.Cell, bool) {
	c := p.find(p.turn, makesFive)
	return p.engineCell(c), c != noCell
}

// BlockingMove returns a move on a cell where the opponent would win, if one is allowed.
func (p *Position) BlockingMove() (engine.Cell, bool) {
	c := p.find(p.turn.other(), makesFive)
	return p.engineCell(c), c != noCell && p.allowed(c, p.turn)
}

// ForcedMove returns a move that wins, or else one that blocks a loss.
func (p *Position) ForcedMove() (engine.Cell, bool) {
	if c, ok := p.WinningMove(); ok {
		return c, true
	}
	return p.BlockingMove()
}

// promise is a plain measure of each pattern: about how many ways to win it helps, each
// counting for several times more with each stone that it holds.
var promise = [patterns]int32{
	one: 1, openOne: 4, two: 8, openTwo: 20, wideTwo: 28, widestTwo: 36,
	three: 60, openThree: 130, wideThree: 170, four: 380, openFour: 760, twoFours: 760, five: 5000,
}

// LikelyMove returns one of the few moves that look best to a beginner, who may
// or may not look at the opponent's lines.
func (p *Position) LikelyMove(few int, defends bool, random *rand.Rand) engine.Cell {
	var moves []move
	for c := range p.vacant.all() {
		m := move{cell: c}
		for d := range directions {
			m.guess += 5 * promise[p.cells[c].shapes[p.turn].pattern(d)]
			if defends {
				m.guess += 4 * promise[p.cells[c].shapes[p.turn.other()].pattern(d)]
			}
		}
		if p.allowed(c, p.turn) {
			moves = append(moves, m)
		}
	}
	moves = bestFirst(moves, random)
	return p.engineCell(moves[random.IntN(min(few, len(moves)))].cell)
}

// bestFirst sorts moves by their guesses, and equal ones at random.
func bestFirst(moves []move, random *rand.Rand) []move {
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	slices.SortStableFunc(moves, func(a, b move) int { return int(b.guess - a.guess) })
	return moves
}
