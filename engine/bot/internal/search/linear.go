package search

import (
	"sync"

	"github.com/tictactoe/tictactoe/engine"
)

// The model is linear. The value of a shape is the sum of its terms: one weight for each of its
// four patterns, and one for each pair of them.
const (
	// terms is the number of possible terms: all patterns, and all unordered pairs of patterns.
	terms        = patterns + patterns*(patterns+1)/2
	termsOfShape = directions + directions*(directions-1)/2
	// threatStates is the number of possible results of Position.threatState.
	threatStates = 128
)

// These are the offsets of the groups of weights in Weights.
const (
	// The first three groups are for static evaluation. They score each empty cell for the side to move,
	// each empty cell for its opponent, and the threat state.
	moverWeights       = 0
	opponentWeights    = moverWeights + terms
	threatStateWeights = opponentWeights + terms
	// The other groups are the policy, which is used for move ordering. They score the shape that a move makes,
	// the opponent's shape that it blocks, and its proximity to each side's last move.
	attackWeights   = threatStateWeights + threatStates
	defenseWeights  = attackWeights + terms
	nearOwnWeights  = defenseWeights + terms
	nearLastWeights = nearOwnWeights + proximities

	// WeightCount is the total number of weights.
	WeightCount = nearLastWeights + proximities
)

// Weights holds the parameters of the linear model.
type Weights [WeightCount]int16

// A LinearModel holds a set of weights and their precomputed sums for every shape.
type LinearModel struct {
	weights Weights
	values  [shapes]shapeValue
	// biases caches the result of boardBias for each engine.Rules.
	biases sync.Map
}

// A shapeValue holds the sum of the terms of one shape in each group of weights.
type shapeValue struct{ mover, opponent, attack, defense int16 }

// Linear returns the linear model whose weights the tune command generated. It can evaluate any rules.
var Linear = sync.OnceValue(func() *LinearModel { return NewLinearModel(tuned) })

// NewLinearModel returns a model with the given weights.
func NewLinearModel(w Weights) *LinearModel {
	m := &LinearModel{weights: w}
	for s := 1; s < shapes; s++ { // Shape 0 is dead in every direction, and its value stays 0.
		sum := &m.values[s]
		for _, term := range shape(s).terms() {
			sum.mover += w[moverWeights+term]
			sum.opponent += w[opponentWeights+term]
			sum.attack += w[attackWeights+term]
			sum.defense += w[defenseWeights+term]
		}
	}
	return m
}

// Weights returns the model's weights.
func (m *LinearModel) Weights() Weights { return m.weights }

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

// cellWeightsPerPoint is the divisor that converts the sum of the empty cells' evaluation weights to a score.
// These weights need the extra precision because an evaluation sums hundreds of them.
const cellWeightsPerPoint = 16

// TunedSize is the board size on which the weights are tuned. The win length for tuning is five.
const TunedSize = 15

// linearSums holds, for each side to move, the sum of the values of all empty cells.
type linearSums [2]int32

// add adds the values of a cell's shapes to the sums, or subtracts them if sign is -1. An occupied cell has shape 0,
// whose value is 0.
func (sums *linearSums) add(m *LinearModel, shapes shapePair, sign int32) {
	first, second := &m.values[shapes.of(0)], &m.values[shapes.of(1)]
	sums[0] += sign * (int32(first.mover) + int32(second.opponent))
	sums[1] += sign * (int32(second.mover) + int32(first.opponent))
}

func (m *LinearModel) sumsOf(p *Position) (sums linearSums) {
	for c := range p.vacant.all() {
		sums.add(m, p.cells[c].shapes, 1)
	}
	return sums
}

// boardBias returns how much the sums of an empty board with the given rules exceed those of an empty board of
// TunedSize. The evaluation subtracts this bias. Every empty cell has a small value, so on a large board thousands of
// them would otherwise outweigh the stones.
func (m *LinearModel) boardBias(rules engine.Rules) linearSums {
	if known, ok := m.biases.Load(rules); ok {
		return known.(linearSums)
	}
	this := m.sumsOf(setUp(rules, nil))
	tuned := m.sumsOf(setUp(engine.Rules{Size: TunedSize, WinLength: 5, Variant: rules.Variant}, nil))
	bias := linearSums{this[0] - tuned[0], this[1] - tuned[1]}
	m.biases.Store(rules, bias)
	return bias
}

func (m *LinearModel) parameters() *parameters { return &baseParameters }

func (m *LinearModel) newEvaluator(p *Position) evaluator {
	sums, bias := m.sumsOf(p), m.boardBias(p.gameRules)
	return &linearEvaluator{m, p, []linearSums{{sums[0] - bias[0], sums[1] - bias[1]}}}
}

// A linearEvaluator evaluates a position with a LinearModel.
type linearEvaluator struct {
	model    *LinearModel
	position *Position
	// sums is a stack with the sums of the initial position, and of the position after each move.
	sums []linearSums
}

func (e *linearEvaluator) played(placed cell, before []prospects) {
	sums := e.sums[len(e.sums)-1]
	for i, n := range e.position.neighbors {
		if shapes := e.position.cells[placed+n.offset].shapes; shapes != before[i].shapes {
			sums.add(e.model, before[i].shapes, -1)
			sums.add(e.model, shapes, 1)
		}
	}
	e.sums = append(e.sums, sums)
}

func (e *linearEvaluator) undone() { e.sums = e.sums[:len(e.sums)-1] }

func (e *linearEvaluator) evaluate() int {
	p := e.position
	sum := int(e.sums[len(e.sums)-1][p.turn]) / cellWeightsPerPoint
	return sum + int(e.model.weights[threatStateWeights+p.threatState()])
}

func (e *linearEvaluator) prioritize(moves []move) {
	m, p := e.model, e.position
	for i := range moves {
		c := moves[i].cell
		attack, defense := m.values[p.shape(c, p.turn)].attack, m.values[p.shape(c, p.turn.other())].defense
		nearOwn, nearLast := m.weights[nearOwnWeights+p.proximity(c, 2)], m.weights[nearLastWeights+p.proximity(c, 1)]
		moves[i].priority = int32(attack) + int32(defense) + int32(nearOwn) + int32(nearLast)
	}
}

// threatState encodes the kinds of threat that each side can make as a number below threatStates.
func (p *Position) threatState() int {
	mine, theirs := &p.counts[p.turn], &p.counts[p.turn.other()]
	has := func(n int16) int { return min(int(n), 1) }
	danger := max(3*has(theirs[unstoppable]), 2*has(theirs[fourAndThree]), has(theirs[twoThrees]))
	return danger<<5 | has(theirs[makesFour]+theirs[fourAndMore])<<4 |
		has(mine[fourAndThree]+mine[twoThrees])<<3 | has(mine[fourAndMore])<<2 |
		has(mine[makesFour])<<1 | has(mine[makesThree])
}
