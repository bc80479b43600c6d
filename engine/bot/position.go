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

// A window is k cells in a row: one way to win. It is open to a side for as
// long as the other has no stone in it.
type window struct {
	start, step cell
	stones      [2]uint8
}

// A prospect sums up, for one cell and side, the open windows through it.
type prospect struct {
	worth   int32 // of playing there
	wins    int16 // windows that lack one stone
	threats int16 // windows that lack two
}

// A position is a board for searching on. Each move updates what the windows
// through it mean, so that judging it never takes a scan of the lines.
type position struct {
	size, k int
	turn    side
	taken   []bool
	windows []window
	through [][]int16 // the windows through each cell

	prospects [][2]prospect
	open      [2][]int32 // how many windows are open to a side, by its stones in them
	weights   []int32    // of an open window, by the stones in it

	order []cell      // all cells, shuffled, so that ties fall at random
	keys  [][2]uint64 // what each stone adds to hash
	hash  uint64
	work  int // cells visited so far
}

func newPosition(g *engine.Game, random *rand.Rand) (*position, error) {
	size, k := g.Rules().Size, g.Rules().WinLength
	if size > MaxSize {
		return nil, fmt.Errorf("%w: it plays up to %dx%[2]d", ErrTooLarge, MaxSize)
	}
	p := &position{
		size:      size,
		k:         k,
		taken:     make([]bool, size*size),
		through:   make([][]int16, size*size),
		prospects: make([][2]prospect, size*size),
		open:      [2][]int32{make([]int32, k+1), make([]int32, k+1)},
		weights:   weigh(k),
	}
	most := 4 * min(k, size-k+1)
	room := make([]int16, size*size*most)
	for i, c := range random.Perm(size * size) {
		p.order, p.keys = append(p.order, cell(c)), append(p.keys, [2]uint64{random.Uint64(), random.Uint64()})
		p.through[i] = room[i*most : i*most : (i+1)*most]
	}
	for _, step := range []engine.Cell{{Col: 1}, {Row: 1}, {Row: 1, Col: 1}, {Row: 1, Col: -1}} {
		for start := range size * size {
			if row, col := start/size+(k-1)*step.Row, start%size+(k-1)*step.Col; row < size && col >= 0 && col < size {
				p.addWindow(window{start: cell(start), step: cell(step.Row*size + step.Col)})
			}
		}
	}
	for _, m := range g.Moves() {
		p.play(cell(m.Cell.Row*size + m.Cell.Col))
	}
	return p, nil
}

// weigh returns what an open window is worth with each number of stones in it.
// The last few count for far more than the others.
func weigh(k int) []int32 {
	weights := make([]int32, k+2)
	for n := 1; n <= k; n++ {
		weights[n] = int32(n * n)
		if lacking := k - n; lacking < 4 {
			weights[n] += [...]int32{10000, 700, 100, 12}[lacking]
		}
	}
	return weights
}

func (p *position) addWindow(w window) {
	for i := range cell(p.k) {
		c := w.start + i*w.step
		p.through[c] = append(p.through[c], int16(len(p.windows)))
	}
	p.windows = append(p.windows, w)
	p.count(w, 0, 1)
	p.count(w, 1, 1)
}

// play puts the stone of the side to move on an empty cell.
func (p *position) play(c cell) {
	p.change(c, p.turn, 1)
	p.turn = p.turn.other()
}

// undo takes back the last move, which was c.
func (p *position) undo(c cell) {
	p.turn = p.turn.other()
	p.change(c, p.turn, -1)
}

func (p *position) change(c cell, s side, by int) {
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

// count adds what a window means to a side, or with a sign of -1 takes it away.
func (p *position) count(w window, s side, sign int16) {
	if w.stones[s.other()] > 0 {
		return
	}
	n := int(w.stones[s])
	p.open[s][n] += int32(sign)
	delta := prospect{worth: int32(sign) * p.weights[n+1]}
	switch p.k - n {
	case 1:
		delta.wins = sign
	case 2:
		delta.threats = sign
	}
	for i := range cell(p.k) {
		sum := &p.prospects[w.start+i*w.step][s]
		sum.worth, sum.wins, sum.threats = sum.worth+delta.worth, sum.wins+delta.wins, sum.threats+delta.threats
	}
	p.work += p.k
}
