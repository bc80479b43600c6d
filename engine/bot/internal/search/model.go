package search

import (
	"sync"

	"github.com/tictactoe/tictactoe/engine"
)

// A model is linear. A shape is worth the sum of a weight for each of its patterns and
// for each pair of them, and those are its terms.
const (
	terms        = patterns + patterns*(patterns+1)/2
	termsOfShape = directions + directions*(directions-1)/2
	// A tension says which threats each side holds, and a nearness where a cell lies from an earlier move.
	tensions     = 128
	nearDistance = 4
	nearnesses   = 2 * (nearDistance + 1)
)

// These are where each kind of weight begins in Weights.
const (
	// The first three judge a position: each empty cell for the side to move and for the other, and the tension.
	moverWeights   = 0
	waiterWeights  = moverWeights + terms
	tensionWeights = waiterWeights + terms
	// The rest guess at the best move: what it makes, what it spoils, and how near it is to the last two.
	attackWeights   = tensionWeights + tensions
	defenceWeights  = attackWeights + terms
	nearOwnWeights  = defenceWeights + terms
	nearLastWeights = nearOwnWeights + nearnesses

	// WeightCount is how many weights there are.
	WeightCount = nearLastWeights + nearnesses
)

// Scale is the score, or the lead of one move's guess over another's, that stands for odds of e to 1.
const Scale = 200

// Weights are all that is learned from play.
type Weights [WeightCount]int16

// A Model is some weights, summed for every shape.
type Model struct {
	weights Weights
	worth   [shapes]worth
	// surpluses remembers the surplus for each engine.Rules.
	surpluses sync.Map
}

type worth struct{ mover, waiter, attack, defence int16 }

// Tuned returns the model that the computer plays by.
var Tuned = sync.OnceValue(func() *Model { return NewModel(tuned) })

// NewModel returns the model for some weights.
func NewModel(w Weights) *Model {
	m := &Model{weights: w}
	for s := 1; s < shapes; s++ { // A cell that is dead in every direction is worth nothing.
		sum := &m.worth[s]
		for _, term := range shape(s).terms() {
			sum.mover += w[moverWeights+term]
			sum.waiter += w[waiterWeights+term]
			sum.attack += w[attackWeights+term]
			sum.defence += w[defenceWeights+term]
		}
	}
	return m
}

// Weights returns those of the model.
func (m *Model) Weights() Weights { return m.weights }

func (s shape) terms() (all [termsOfShape]int) {
	next := 0
	for d := range directions {
		p := int(s.pattern(d))
		all[next] = p
		next++
		for earlier := range d {
			q := int(s.pattern(earlier))
			all[next] = patterns + max(p, q)*(max(p, q)+1)/2 + min(p, q)
			next++
		}
	}
	return all
}

// fineness is how much finer than a score the weights of a cell are, since a position sums hundreds of them.
const fineness = 16

// TunedSize is the side of the board on which the weights are fitted, with five in a row.
const TunedSize = 15

func (p *Position) sumFor(mover side) int32 {
	return p.totals.sides[mover].mover + p.totals.sides[mover.other()].waiter
}

// surplus returns, for each side to move, how much more an empty board sums to than the tuned one.
// Every empty cell counts a little, so thousands of them would otherwise outweigh any stones.
func (m *Model) surplus(rules engine.Rules) (surplus [2]int32) {
	if known, ok := m.surpluses.Load(rules); ok {
		return known.([2]int32)
	}
	this := setUp(rules, nil, m)
	tuned := setUp(engine.Rules{Size: TunedSize, WinLength: 5, Variant: rules.Variant}, nil, m)
	for s := range side(2) {
		surplus[s] = this.sumFor(s) - tuned.sumFor(s)
	}
	m.surpluses.Store(rules, surplus)
	return surplus
}

// evaluate estimates a position for the side to move.
func (p *Position) evaluate() int {
	sum := int(p.sumFor(p.turn)-p.surplus[p.turn]) / fineness
	return min(max(sum+int(p.model.weights[tensionWeights+p.tension()]), -maxEstimate), maxEstimate)
}

func (p *Position) tension() int {
	mine, theirs := &p.totals.sides[p.turn].cells, &p.totals.sides[p.turn.other()].cells
	has := func(n int16) int { return min(int(n), 1) }
	danger := max(3*has(theirs[unstoppable]), 2*has(theirs[fourAndThree]), has(theirs[twoThrees]))
	return danger<<5 | has(theirs[makesFour]+theirs[fourAndMore])<<4 |
		has(mine[fourAndThree]+mine[twoThrees])<<3 | has(mine[fourAndMore])<<2 | has(mine[makesFour])<<1 | has(mine[makesThree])
}

// guess says how likely a move is to be the best.
func (p *Position) guess(c cell) int {
	m, at := p.model, &p.cells[c]
	return int(m.worth[at.shapes[p.turn]].attack) + int(m.worth[at.shapes[p.turn.other()]].defence) +
		int(m.weights[nearOwnWeights+p.nearness(c, 2)]) + int(m.weights[nearLastWeights+p.nearness(c, 1)])
}

// nearness is twice the distance from the move that was made some plies ago, and one more
// for a cell in line with it. It is zero for one that is far.
func (p *Position) nearness(c cell, pliesAgo int) int {
	if len(p.history) < pliesAgo {
		return 0
	}
	return int(p.nearnesses[len(p.cells)+int(c-p.history[len(p.history)-pliesAgo].cell)])
}

func nearnessTable(cells, stride int) []uint8 {
	table := make([]uint8, 2*cells)
	for row := -nearDistance; row <= nearDistance; row++ {
		for col := -nearDistance; col <= nearDistance; col++ {
			nearness := 2 * max(row, -row, col, -col)
			if row == col || row == -col || row == 0 || col == 0 {
				nearness++
			}
			table[cells+row*stride+col] = uint8(nearness)
		}
	}
	return table
}

// A Feature says how much one of the weights counts toward a score.
type Feature struct {
	Weight uint16
	Times  float32
}

// Features returns what the estimate of a position is made of, or nil if it is too sharp to be estimated.
func (p *Position) Features() (features []Feature) {
	if p.holds(p.turn, fourAndThree) || p.holds(p.turn.other(), makesFive) {
		return nil
	}
	var times [attackWeights]float32
	times[tensionWeights+p.tension()] = 1
	for s, first := range map[side]int{p.turn: moverWeights, p.turn.other(): waiterWeights} {
		for c := range p.vacant.all() {
			if shape := p.cells[c].shapes[s]; shape != 0 {
				for _, term := range shape.terms() {
					times[first+term] += 1.0 / fineness
				}
			}
		}
	}
	for weight, n := range times {
		if n != 0 {
			features = append(features, Feature{uint16(weight), n})
		}
	}
	return features
}

// A Choice is the weights whose sum is the guess for one move.
type Choice [2*termsOfShape + 2]uint16

// Choices returns one for each move that a search would consider, and which of them is a given cell's, or -1.
func (p *Position) Choices(row, col int) (choices []Choice, chosen int) {
	chosen = -1
	for i, m := range p.appendMoves(nil, false) {
		at := &p.cells[m.cell]
		choice := Choice{uint16(nearOwnWeights + p.nearness(m.cell, 2)), uint16(nearLastWeights + p.nearness(m.cell, 1))}
		attack, defence := at.shapes[p.turn].terms(), at.shapes[p.turn.other()].terms()
		for j := range termsOfShape {
			choice[2+2*j], choice[3+2*j] = uint16(attackWeights+attack[j]), uint16(defenceWeights+defence[j])
		}
		choices = append(choices, choice)
		if m.cell == p.cellAt(row, col) {
			chosen = i
		}
	}
	return choices, chosen
}
