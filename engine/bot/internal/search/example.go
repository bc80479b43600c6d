package search

import (
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/network"
)

// An Example holds the network's inputs for one position, for training.
type Example struct {
	Variant engine.Variant
	// Side is 0 if the side to move moved first, and otherwise 1. Role is its role.
	Side, Role int
	// Cells holds the table rows of each cell that has a vector.
	Cells [][network.RowsPerCell]uint16
	// Choices holds the moves that a search would consider.
	Choices []Choice
	// Best is the index in Choices of the best move, or -1 if it is not among them.
	Best int
}

// A Choice holds the inputs of the policy for one move.
type Choice struct {
	// Cell is an index in Example.Cells.
	Cell uint16
	// Threats and Proximities are the indexes in network.Parameters.ProximityBonuses, for the mover and its opponent.
	Threats, Proximities [2]uint8
}

// Example returns the inputs of the position, whose best move is given. ok is false if the position has
// threats so strong that a search would never evaluate it.
func (p *Position) Example(best engine.Cell) (example Example, ok bool) {
	me, them, variant := p.turn, p.turn.other(), p.gameRules.Variant
	if p.forcedResult() != 0 || p.counts[them][makesFive] > 0 {
		return Example{}, false
	}
	in := inputsOf[variant]()
	example = Example{Variant: variant, Side: int(me), Role: in.roles[me], Best: -1}
	example.Cells = make([][network.RowsPerCell]uint16, p.candidates.count())
	indexes := make([]uint16, len(p.cells))
	count := 0
	for c := range p.candidates.all() {
		in.fill(&example.Cells[count], &p.cells[c])
		indexes[c] = uint16(count)
		count++
	}
	moves := p.appendCandidates(make([]move, 0, count), false)
	example.Choices = make([]Choice, 0, len(moves))
	for _, m := range moves {
		c := m.cell
		if p.cells[c].threats == 0 {
			continue
		}
		if c == p.cellAt(best.Row, best.Col) {
			example.Best = len(example.Choices)
		}
		example.Choices = append(example.Choices, Choice{
			Cell:        indexes[c],
			Threats:     [2]uint8{uint8(p.threat(c, me)), uint8(p.threat(c, them))},
			Proximities: [2]uint8{uint8(p.proximity(c, 2)), uint8(p.proximity(c, 1))},
		})
	}
	return example, true
}

// Outputs returns the evaluation, and the priority of each move in Example.Choices. They let the trainer's tests
// compare its arithmetic with that of the search.
func (p *Position) Outputs() (score int, priorities []int32) {
	for _, m := range p.appendMoves(nil, false) {
		if p.cells[m.cell].threats != 0 {
			priorities = append(priorities, m.priority)
		}
	}
	return p.evaluate(), priorities
}
