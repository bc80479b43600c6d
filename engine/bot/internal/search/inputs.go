package search

import (
	"sync"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/network"
)

const (
	// NeuralWinLength is the only win length that the network can evaluate.
	NeuralWinLength = 5
	// MinNeuralSize is the smallest board on which the network is trained.
	MinNeuralSize = 9

	// lineReach is the number of cells on each side of a cell that its line embedding describes.
	lineReach = NeuralWinLength - 1
	// variants is the number of values of engine.Variant.
	variants = 3
)

// inputs maps the cells of one variant's positions to rows of the network's table.
type inputs struct {
	// roles holds the role of each side.
	roles [2]int
	// rows starts with a row for each pair of threats, so a cell without any threat has the special row 0.
	rows []network.Row
	// lineRows holds, for each side, the row of each key of a straight line. That of a diagonal line is the next row.
	lineRows [2][1 << 16]uint16
}

// inputsOf holds the inputs of each variant. They are computed on first use.
var inputsOf = func() (all [variants]func() *inputs) {
	for variant := range all {
		all[variant] = sync.OnceValue(func() *inputs { return newInputs(engine.Variant(variant)) })
	}
	return all
}()

// InputRows describes the table that the network needs for a variant.
func InputRows(variant engine.Variant) []network.Row { return inputsOf[variant]().rows }

func newInputs(variant engine.Variant) *inputs {
	roles := [variants][2]int{engine.Freestyle: {0, 0}, engine.Exact: {1, 1}, engine.Renju: {2, 3}}
	in := &inputs{roles: roles[variant]}
	for first := range network.Threats {
		for second := range network.Threats {
			in.rows = append(in.rows, network.Row{
				network.ThreatEmbedding(in.roles[0], first),
				network.ThreatEmbedding(in.roles[1], second) + network.Embeddings,
			})
		}
	}
	p := setUp(engine.Rules{Size: MinNeuralSize, WinLength: NeuralWinLength, Variant: variant}, nil)
	for s := range side(2) {
		in.addLines(s, p.tables.patterns[s][:keyCount(p.reach)], p.reach)
	}
	return in
}

// addLines adds the rows for one side's lines, given its table of patterns.
func (in *inputs) addLines(s side, table []pattern, reach int) {
	swap := int(s) * network.Embeddings
	indexes := map[network.Row]uint16{}
	for key, made := range table {
		row := network.Row{
			network.LineEmbedding(2*lineNumber(key, reach)) + swap,
			network.PatternEmbedding(in.roles[s], int(made)) + swap,
		}
		if _, known := indexes[row]; !known {
			indexes[row] = uint16(len(in.rows))
			in.rows = append(in.rows, row, network.Row{row[0] + 1, row[1]})
		}
		in.lineRows[s][key] = indexes[row]
	}
}

// lineNumber numbers the line with the given key. It ignores what lies beyond a blocked cell, and gives mirror images
// the same number. That leaves 31 possibilities on each side of the middle, and 496 lines.
func lineNumber(key, reach int) int {
	half := func(direction int) int {
		code := 0
		for distance := 1; distance <= lineReach; distance++ {
			content := stone(key / placeValue(direction*distance, reach) % 3)
			if content == blocked {
				break
			}
			code = 2*code + 1 + int(content)
		}
		return code
	}
	left, right := half(-1), half(1)
	return max(left, right)*(max(left, right)+1)/2 + min(left, right)
}

// fill sets rows to the table rows of a cell. Directions 2 and 3 are the diagonals.
func (in *inputs) fill(rows *[network.RowsPerCell]uint16, at *square) {
	first, second := &in.lineRows[0], &in.lineRows[1]
	rows[0], rows[1] = first[uint16(at.keys[0])], second[at.keys[0]>>16]
	rows[2], rows[3] = first[uint16(at.keys[1])], second[at.keys[1]>>16]
	rows[4], rows[5] = first[uint16(at.keys[2])]+1, second[at.keys[2]>>16]+1
	rows[6], rows[7] = first[uint16(at.keys[3])]+1, second[at.keys[3]>>16]+1
	rows[8] = uint16(at.threats.of(0))*network.Threats + uint16(at.threats.of(1))
}
