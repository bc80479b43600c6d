package network

import (
	"math"
	"slices"
)

// A Vector holds one value for each channel.
type Vector = [Width]int16

// Swapped returns v from the other side's point of view.
func Swapped[T int16 | float32](v *[Width]T) (swapped [Width]T) {
	*(*[Width / 2]T)(swapped[:]) = [Width / 2]T(v[Width/2:])
	*(*[Width / 2]T)(swapped[Width/2:]) = [Width / 2]T(v[:])
	return swapped
}

// A Row describes one row of a Table, as the two embeddings whose sum it is. An index of Embeddings or more
// means the embedding at index-Embeddings, with its halves swapped.
type Row [2]int

// RowsPerCell is the number of rows that are summed for a cell: one for each side's line in each of the four
// directions, and one for both sides' threats.
const RowsPerCell = 9

// A Table holds precomputed sums of embeddings.
type Table []Vector

// NewTable computes the given rows. Row 0 is special: a cell whose last row is row 0 gets a vector of zeros.
func NewTable(w *Weights, rows []Row) Table {
	table := make(Table, len(rows))
	for i, row := range rows {
		for _, index := range row {
			embedding := w.Embeddings[index%Embeddings]
			if index >= Embeddings {
				embedding = Swapped(&embedding)
			}
			for channel, value := range embedding {
				table[i][channel] += value
			}
		}
	}
	for channel := range table[0] {
		table[0][channel] = math.MinInt16
	}
	return table
}

// A Change gives a cell a new vector.
type Change struct {
	// Rows holds the indexes of the table rows to sum.
	Rows [RowsPerCell]uint16
	// Previous is the index of the cell's previous vector.
	Previous uint16
}

// A Sum is the sum of the vectors of all cells.
type Sum struct {
	exact [Width]int32
	// pooled is exact, scaled and saturated as the input of the hidden layer.
	pooled Vector
}

// maxChanges is the number of changes whose total effect on a channel always fits in 16 bits.
const maxChanges = math.MaxInt16 / CellOne

// Apply appends the new vector of each changed cell to vectors, and updates sum. The indexes in the changes must be
// valid, because they are not checked.
func (t Table) Apply(changes []Change, vectors []Vector, sum *Sum) []Vector {
	vectors = slices.Grow(vectors, len(changes))
	for len(changes) > 0 {
		count := min(len(changes), maxChanges)
		first := len(vectors)
		vectors = vectors[:first+count]
		update(sum, vectors[first:], vectors, t, changes[:count])
		changes = changes[count:]
	}
	return vectors
}

// A Head holds the outputs of the hidden layer for one position.
type Head struct {
	hidden [Hidden]int16
	// swapped is true if the second half of each vector is the view of the side to move.
	swapped bool
}

// hiddenRows lists the index of every neuron.
var hiddenRows = func() (rows [Hidden]uint16) {
	for i := range rows {
		rows[i] = uint16(i)
	}
	return rows
}()

// Evaluate fills in head, and returns the log-odds that the side to move wins, multiplied by scale. side is 0 if
// that side moved first and otherwise 1, and role is its role.
func (w *Weights) Evaluate(head *Head, sum *Sum, side, role, scale int) int {
	head.swapped = side == 1
	input := &sum.pooled
	if head.swapped {
		swapped := Swapped(input)
		input = &swapped
	}
	var products [Hidden]int32
	dots(products[:], w.HiddenWeights[:], hiddenRows[:], input)
	value := int64(w.ValueBiases[role]) * hiddenOne
	for i, bias := range &w.HiddenBiases[role] {
		const toHidden = pooledOne * weightOne / hiddenOne
		activation := min(uint32(max(products[i]+int32(bias)*pooledOne, 0))/toHidden, MaxActivation*hiddenOne-1)
		head.hidden[i] = int16(activation)
		value += int64(activation) * int64(w.ValueWeights[i])
	}
	return int(value * int64(scale) / (hiddenOne * weightOne))
}

// PolicyOne is the policy score by which a move exceeds another move that is e times less likely to be the best.
const PolicyOne = CellOne * queryOne

// Policy sets each score to the policy of the cell whose vector has the corresponding index. The indexes must be
// valid, because they are not checked.
func (w *Weights) Policy(scores []int32, head *Head, vectors []Vector, indexes []uint16) {
	query := w.QueryBias
	combine(&query, &w.QueryWeights, &head.hidden)
	if head.swapped {
		query = Swapped(&query)
	}
	dots(scores[:len(indexes)], vectors, indexes, &query)
}

// ProximityBonus returns an element of ProximityBonuses as a policy score.
func (w *Weights) ProximityBonus(side, threat, proximity int) int32 {
	return int32(w.ProximityBonuses[side][threat][proximity]) * (PolicyOne / weightOne)
}
