package main

import (
	"math"
	"slices"

	"github.com/tictactoe/tictactoe/engine/bot/internal/network"
)

// policyWeight is the weight of the policy's loss relative to the value's.
const policyWeight = 0.25

// losses holds the sums of the losses of some samples.
type losses struct {
	// value is the squared error of the expected score, and policy is the cross-entropy of the best move.
	value, policy    float64
	values, policies int
}

func (l *losses) add(other losses) {
	l.value, l.policy = l.value+other.value, l.policy+other.policy
	l.values, l.policies = l.values+other.values, l.policies+other.policies
}

// A learner computes the gradient of the loss by backpropagation. It mirrors the integer arithmetic of package network
// in floating point.
type learner struct {
	model *model
	// gradient and tableGradients accumulate the gradients of the model's parameters and tables.
	gradient       parameters
	tableGradients tables
	losses         losses

	// These fields hold the values for the current sample, each with its gradient. pooled is from the point of view of
	// the side to move.
	cells, cellGradients   []vector
	logits, logitGradients []float32
	pooled                 vector
	hidden, hiddenGradient [network.Hidden]float32
	// poolFactors holds 1/PoolDivisor for each cell.
	poolFactors []float32
}

// learn adds the losses of a sample, and their gradients.
func (l *learner) learn(s *sample) {
	l.forward(s)
	l.learnValue(s)
	if s.Best >= 0 && len(s.Choices) > 1 {
		l.learnPolicy(s)
	}
	l.backward(s)
}

// forward computes the cells' vectors and the hidden layer, and clears their gradients.
func (l *learner) forward(s *sample) {
	l.cells, l.cellGradients = resized(l.cells, len(s.Cells)), resized(l.cellGradients, len(s.Cells))
	clear(l.cellGradients)
	for len(l.poolFactors) < len(s.Cells) {
		l.poolFactors = append(l.poolFactors, 1.0/network.PoolDivisor)
	}
	activate(l.cells, l.model.tables[s.Variant], s.Cells)
	l.pooled = vector{}
	combine(&l.pooled, l.cells, l.poolFactors)
	l.pooled = viewOf(s, &l.pooled)
	dots(l.hidden[:], l.model.HiddenWeights[:], &l.pooled)
	for i, bias := range l.model.HiddenBiases[s.Role] {
		l.hidden[i] = min(max(l.hidden[i]+bias, 0), network.MaxActivation)
	}
	clear(l.hiddenGradient[:])
}

// learnValue differentiates the cross-entropy between the predicted and the target score.
func (l *learner) learnValue(s *sample) {
	logit := l.model.ValueBiases[s.Role]
	for i, weight := range l.model.ValueWeights {
		logit += weight * l.hidden[i]
	}
	residual := float32(logistic(float64(logit))) - s.target
	l.losses.add(losses{value: float64(residual * residual), values: 1})
	l.gradient.ValueBiases[s.Role] += residual
	for i, weight := range l.model.ValueWeights {
		l.gradient.ValueWeights[i] += residual * l.hidden[i]
		l.hiddenGradient[i] += residual * weight
	}
}

// learnPolicy differentiates the cross-entropy of the best move, in a softmax over the sample's choices.
func (l *learner) learnPolicy(s *sample) {
	query := l.model.QueryBias
	combine(&query, l.model.QueryWeights[:], l.hidden[:])
	query = viewOf(s, &query)
	l.logits, l.logitGradients = resized(l.logits, len(s.Cells)), resized(l.logitGradients, len(s.Cells))
	dots(l.logits, l.cells, &query)
	l.softmax(s)

	addScaled(l.cellGradients, l.logitGradients, &query)
	var queryGradient vector
	combine(&queryGradient, l.cells, l.logitGradients)
	queryGradient = viewOf(s, &queryGradient)
	for i, gradient := range queryGradient {
		l.gradient.QueryBias[i] += gradient
	}
	addScaled(l.gradient.QueryWeights[:], l.hidden[:], &queryGradient)
	var hiddenGradient [network.Hidden]float32
	dots(hiddenGradient[:], l.model.QueryWeights[:], &queryGradient)
	for i, gradient := range hiddenGradient {
		l.hiddenGradient[i] += gradient
	}
}

// softmax adds the proximity bonuses to the logits, and computes the gradients of both.
func (l *learner) softmax(s *sample) {
	highest := float32(math.Inf(-1))
	for _, c := range s.Choices {
		for side := range l.model.ProximityBonuses {
			l.logits[c.Cell] += l.model.ProximityBonuses[side][c.Threats[side]][c.Proximities[side]]
		}
		highest = max(highest, l.logits[c.Cell])
	}
	clear(l.logitGradients)
	var total float32
	for _, c := range s.Choices {
		l.logitGradients[c.Cell] = float32(math.Exp(float64(l.logits[c.Cell] - highest)))
		total += l.logitGradients[c.Cell]
	}
	best := s.Choices[s.Best].Cell
	l.losses.add(losses{policy: math.Log(float64(total)) + float64(highest-l.logits[best]), policies: 1})
	l.logitGradients[best] -= total
	for _, c := range s.Choices {
		l.logitGradients[c.Cell] *= policyWeight / total
		for side := range l.gradient.ProximityBonuses {
			l.gradient.ProximityBonuses[side][c.Threats[side]][c.Proximities[side]] += l.logitGradients[c.Cell]
		}
	}
}

// backward propagates the gradients of the hidden layer and of the cells to the table.
func (l *learner) backward(s *sample) {
	for i, activation := range l.hidden {
		if activation == 0 || activation == network.MaxActivation {
			l.hiddenGradient[i] = 0
		}
		l.gradient.HiddenBiases[s.Role][i] += l.hiddenGradient[i]
	}
	addScaled(l.gradient.HiddenWeights[:], l.hiddenGradient[:], &l.pooled)
	var pooledGradient vector
	combine(&pooledGradient, l.model.HiddenWeights[:], l.hiddenGradient[:])
	pooledGradient = viewOf(s, &pooledGradient)
	addScaled(l.cellGradients, l.poolFactors, &pooledGradient)
	scatter(l.tableGradients[s.Variant], l.cellGradients, l.cells, s.Cells)
}

// viewOf converts a vector between the point of view of the side that moved first and that of the side to move.
func viewOf(s *sample, v *vector) vector {
	if s.Side == 1 {
		return network.Swapped(v)
	}
	return *v
}

func resized[T any](values []T, length int) []T { return slices.Grow(values[:0], length)[:length] }
