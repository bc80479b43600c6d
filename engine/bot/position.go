package bot

import (
	"fmt"
	"math/rand/v2"

	"github.com/tictactoe/tictactoe/engine"
)

// A cell is a square, counted row by row.
type cell int16

// A side is 0 for the side that opened and 1 for the other.
type side uint8

func (s side) other() side { return 1 - s }

// A window is winLength cells in a row: one way to win. It is open to a side for
// as long as the other has no stone in it.
type window struct {
	start, step cell
	stones      [2]uint8
}

// A prospect sums up, for one cell and side, the open windows through it.
type prospect struct {
	worth   int32 // worth estimates the gain from playing on the cell.
	wins    int16 // wins counts the windows that lack one stone.
	threats int16 // threats counts the windows that lack two stones.
}

// A position is a board for searching on. Each move updates the totals of the
// windows through it, so that scoring a position never takes a scan of the lines.
type position struct {
	size, winLength int
	turn            side
	taken           []bool
	windows         []window
	through         [][]int16 // through[c] indexes the windows that contain cell c.

	prospects [][2]prospect
	open      [2][]int32 // open[s][n] counts the windows open to side s that hold n stones.
	weights   []int32    // weights[n] is the worth of an open window that holds n stones.

	order []cell      // order holds all cells, shuffled so that ties are broken at random.
	keys  [][2]uint64 // keys[c][s] is XORed into hash while side s has a stone on cell c.
	hash  uint64
	work  int // work counts the cells visited so far.
}

func newPosition(g *engine.Game, random *rand.Rand) (*position, error) {
	size, winLength := g.Rules().Size, g.Rules().WinLength
	if size > MaxSize {
		return nil, fmt.Errorf("%w: it plays up to %dx%[2]d", ErrTooLarge, MaxSize)
	}
	p := &position{
		size:      size,
		winLength: winLength,
		taken:     make([]bool, size*size),
		through:   make([][]int16, size*size),
		prospects: make([][2]prospect, size*size),
		open:      [2][]int32{make([]int32, winLength+1), make([]int32, winLength+1)},
		weights:   windowWeights(winLength),
	}
	perCell := 4 * min(winLength, size-winLength+1) // No cell lies in more windows than this.
	backing := make([]int16, size*size*perCell)     // One allocation serves every list in p.through.
	for i, c := range random.Perm(size * size) {
		p.order = append(p.order, cell(c))
		p.keys = append(p.keys, [2]uint64{random.Uint64(), random.Uint64()})
		p.through[i] = backing[i*perCell : i*perCell : (i+1)*perCell]
	}
	for _, step := range []engine.Cell{{Col: 1}, {Row: 1}, {Row: 1, Col: 1}, {Row: 1, Col: -1}} {
		for start := range size * size {
			endRow, endCol := start/size+(winLength-1)*step.Row, start%size+(winLength-1)*step.Col
			if endRow < size && endCol >= 0 && endCol < size {
				p.addWindow(window{start: cell(start), step: cell(step.Row*size + step.Col)})
			}
		}
	}
	for _, m := range g.Moves() {
		p.play(cell(m.Cell.Row*size + m.Cell.Col))
	}
	return p, nil
}

// windowWeights returns what an open window is worth with each number of stones
// in it. A window that lacks only a few is worth far more than the others.
func windowWeights(winLength int) []int32 {
	bonusWhenLacking := map[int]int32{0: 10000, 1: 700, 2: 100, 3: 12}
	weights := make([]int32, winLength+2)
	for n := 1; n <= winLength; n++ {
		weights[n] = int32(n*n) + bonusWhenLacking[winLength-n]
	}
	return weights
}

func (p *position) addWindow(w window) {
	for i := range cell(p.winLength) {
		c := w.start + i*w.step
		p.through[c] = append(p.through[c], int16(len(p.windows)))
	}
	p.windows = append(p.windows, w)
	p.count(w, 0, 1)
	p.count(w, 1, 1)
}

// play puts the stone of the side to move on an empty cell.
func (p *position) play(c cell) {
	p.changeStone(c, p.turn, 1)
	p.turn = p.turn.other()
}

// undo takes back the last move, which was c.
func (p *position) undo(c cell) {
	p.turn = p.turn.other()
	p.changeStone(c, p.turn, -1)
}

// changeStone puts a stone of side s on c if by is 1, and removes it if by is -1.
func (p *position) changeStone(c cell, s side, by int) {
	p.taken[c] = by > 0
	p.hash ^= p.keys[c][s]
	for _, i := range p.through[c] {
		w := &p.windows[i]
		p.count(*w, s, -1)
		if w.stones[s] == 0 {
			p.count(*w, s.other(), -1)
		}
		w.stones[s] += uint8(by)
		if w.stones[s] == 0 {
			p.count(*w, s.other(), 1)
		}
		p.count(*w, s, 1)
	}
}

// count adds an open window to a side's totals, or with a sign of -1 subtracts it.
func (p *position) count(w window, s side, sign int16) {
	if w.stones[s.other()] > 0 {
		return
	}
	n := int(w.stones[s])
	p.open[s][n] += int32(sign)
	delta := prospect{worth: int32(sign) * p.weights[n+1]}
	switch p.winLength - n {
	case 1:
		delta.wins = sign
	case 2:
		delta.threats = sign
	}
	for i := range cell(p.winLength) {
		sum := &p.prospects[w.start+i*w.step][s]
		sum.worth += delta.worth
		sum.wins += delta.wins
		sum.threats += delta.threats
	}
	p.work += p.winLength
}
