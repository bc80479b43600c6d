// Package network implements the neural network with which the computer evaluates five in a row.
//
// The network has four stages:
//
//  1. Each empty cell that extends a line gets a vector. It is the sum of the embeddings of the cell's four lines and
//     of its threat, for both sides, clipped to the range from 0 to 1. Clipping lets lines that cross interact.
//  2. The cells' vectors are summed over the board. A stone changes only the cells in line with it, so the sum is
//     updated incrementally.
//  3. One hidden layer turns the sum into the value of the position.
//  4. The hidden layer also yields a query vector. Its dot product with a cell's vector is the policy: how likely a
//     move on that cell is to be the best.
//
// The first half of a vector describes the board from X's point of view, and the second half from O's. Both halves
// use the same embeddings, which count with their halves swapped for O.
//
// All arithmetic uses fixed-point integers, so every processor computes the same results.
package network

import (
	_ "embed"
	"encoding/binary"
	"sync"
)

const (
	// Width is the number of channels in a vector.
	Width = 64
	// Hidden is the number of neurons in the hidden layer.
	Hidden = 32
)

// These are the numbers of distinct inputs of each kind. Package search defines their meaning.
const (
	// A role is the set of rules that applies to one side: freestyle, exact, or either side of renju.
	Roles = 4
	// Lines counts the arrangements of a side's stones around a cell, separately for straight and diagonal lines.
	Lines    = 2 * 496
	Patterns = 16
	Threats  = 9
	// Proximities counts the places where a cell can be, relative to an earlier move.
	Proximities = 10

	// Embeddings is the total number of embeddings.
	Embeddings = Lines + Roles*(Patterns+Threats)
)

// LineEmbedding returns the index of the embedding of a line.
func LineEmbedding(line int) int { return line }

// PatternEmbedding returns the index of the embedding of the pattern that a line has in a role.
func PatternEmbedding(role, pattern int) int { return Lines + role*Patterns + pattern }

// ThreatEmbedding returns the index of the embedding of the threat that a cell has in a role.
func ThreatEmbedding(role, threat int) int { return Lines + Roles*Patterns + role*Threats + threat }

// These are the fixed-point representations of 1.
const (
	// CellOne is for embeddings and the vectors of cells.
	CellOne = 256
	// pooledOne is for the input of the hidden layer.
	pooledOne = CellOne * PoolDivisor >> PoolShift
	// hiddenOne is for the output of the hidden layer.
	hiddenOne = 2048
	// weightOne is for most weights, and queryWeightOne for those that make the query.
	weightOne      = 1024
	queryWeightOne = 4096
	// queryOne is for the query.
	queryOne = hiddenOne * queryWeightOne >> productShift
)

const (
	// PoolDivisor divides the sum of the cells' vectors, to bring the input of the hidden layer near 1.
	PoolDivisor = 8
	// MaxActivation is the value at which the input and the output of the hidden layer saturate.
	MaxActivation = 16
)

// Parameters holds everything that the network learns. T is int16 for play, and float32 for training.
type Parameters[T int16 | float32] struct {
	Embeddings [Embeddings][Width]T

	HiddenWeights [Hidden][Width]T
	HiddenBiases  [Roles][Hidden]T

	ValueWeights [Hidden]T
	ValueBiases  [Roles]T

	QueryWeights [Hidden][Width]T
	QueryBias    [Width]T
	// ProximityBonuses adds to the policy of a move. It is indexed by 0 for the mover or 1 for its opponent, then by
	// the cell's threat for that side, and then by the cell's proximity to that side's last move.
	ProximityBonuses [2][Threats][Proximities]T
}

// A Group is a run of parameters that share a fixed-point format.
type Group[T int16 | float32] struct {
	Values []T
	// One is the integer that represents 1.
	One float32
	// Limit is the greatest magnitude for which the integer arithmetic cannot overflow.
	Limit float32
}

// Groups returns all the parameters, always in the same order.
func (p *Parameters[T]) Groups() (groups []Group[T]) {
	add := func(values []T, one, limit float32) { groups = append(groups, Group[T]{values, one, limit}) }
	for i := range p.Embeddings {
		add(p.Embeddings[i][:], CellOne, 7)
	}
	for i := range Hidden {
		add(p.HiddenWeights[i][:], weightOne, 3)
		add(p.QueryWeights[i][:], queryWeightOne, 7)
	}
	for role := range Roles {
		add(p.HiddenBiases[role][:], weightOne, 16)
	}
	add(p.ValueWeights[:], weightOne, 16)
	add(p.ValueBiases[:], weightOne, 16)
	add(p.QueryBias[:], queryOne, 16)
	for side := range p.ProximityBonuses {
		for threat := range Threats {
			add(p.ProximityBonuses[side][threat][:], weightOne, 16)
		}
	}
	return groups
}

// Weights are the parameters in fixed-point form.
type Weights Parameters[int16]

// trained holds the encoded weights that the train command generated.
//
//go:embed weights.bin
var trained []byte

// Trained returns the weights that the computer uses.
var Trained = sync.OnceValue(func() *Weights {
	w := new(Weights)
	if err := w.UnmarshalBinary(trained); err != nil {
		panic("the embedded weights are invalid: " + err.Error())
	}
	return w
})

// MarshalBinary encodes the weights as little-endian integers, in the order of the fields.
func (w *Weights) MarshalBinary() ([]byte, error) { return binary.Append(nil, binary.LittleEndian, w) }

// UnmarshalBinary decodes the result of MarshalBinary.
func (w *Weights) UnmarshalBinary(data []byte) error {
	_, err := binary.Decode(data, binary.LittleEndian, w)
	return err
}
