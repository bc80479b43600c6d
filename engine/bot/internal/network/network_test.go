package network

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"
)

func randomVectors(count, lowest, highest int, random *rand.Rand) []Vector {
	vectors := make([]Vector, count)
	for i := range vectors {
		for j := range Width {
			vectors[i][j] = int16(lowest + random.IntN(highest-lowest+1))
		}
	}
	return vectors
}

func randomChanges(count, rows, vectors int, random *rand.Rand) []Change {
	changes := make([]Change, count)
	for i := range changes {
		changes[i].Previous = uint16(random.IntN(vectors))
		for j := range RowsPerCell {
			changes[i].Rows[j] = uint16(random.IntN(rows))
		}
	}
	return changes
}

func TestTrainedWeightsAreCompleteAndWithinLimits(t *testing.T) {
	encoded, err := Trained().MarshalBinary()
	if err != nil || !bytes.Equal(encoded, trained) || len(trained) > 2_000_000 {
		t.Fatalf("got %d bytes, %v, want the %d embedded bytes, and at most 2 MB", len(encoded), err, len(trained))
	}
	count := 0
	for i, group := range (*Parameters[int16])(Trained()).Groups() {
		count += len(group.Values)
		for _, value := range group.Values {
			if math.Abs(float64(value)) > float64(group.Limit*group.One) {
				t.Errorf("group %d: got %d, want a magnitude of at most %v", i, value, group.Limit*group.One)
			}
		}
	}
	if 2*count != len(trained) {
		t.Errorf("the groups hold %d parameters, want all %d", count, len(trained)/2)
	}
}

// The largest board has thousands of cells, whose sum does not fit in 16 bits.
func TestSumSaturatesWithoutLosingCount(t *testing.T) {
	const cells = 4096
	table := Table(randomVectors(2, CellOne, CellOne, rand.New(rand.NewPCG(0, 0))))
	table[0] = NewTable(new(Weights), make([]Row, 1))[0]
	added, removed := make([]Change, cells), make([]Change, cells-1)
	for i := range added {
		added[i].Rows = [RowsPerCell]uint16{1, 1, 1, 1, 1, 1, 1, 1, 1}
	}
	for i := range removed {
		removed[i] = Change{Rows: [RowsPerCell]uint16{1, 1, 1, 1, 1, 1, 1, 1, 0}, Previous: uint16(i + 1)}
	}
	var sum Sum
	vectors := table.Apply(added, make([]Vector, 1), &sum)
	if got, want := sum.pooled[0], int16(math.MaxInt16>>PoolShift); got != want {
		t.Errorf("with all cells: got %d, want %d", got, want)
	}
	table.Apply(removed, vectors, &sum)
	if got, want := sum.pooled[0], int16(CellOne>>PoolShift); got != want {
		t.Errorf("with one cell left: got %d, want %d", got, want)
	}
}
