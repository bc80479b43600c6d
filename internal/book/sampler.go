package book

import (
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/engine"
)

// maxRepeats is the number of consecutive repeated positions after which a Sampler concludes that none are left.
const maxRepeats = 10_000

// A Sampler places marks at random near the center of a board. It never returns the same position twice, even
// rotated, reflected or in another move order. It does not check that the moves are legal.
type Sampler struct {
	square square
	random *rand.Rand
	seen   map[key]bool
}

// NewSampler returns a Sampler whose results depend only on the board size, the seed and the sequence of calls.
func NewSampler(boardSize int, seed uint64) *Sampler {
	side := min(boardSize, PatternSize)
	side -= (boardSize - side) % 2 // An exactly centered square has the same symmetries as the board.
	return &Sampler{square: centered(side, boardSize), random: rand.New(rand.NewPCG(seed, 0)), seen: map[key]bool{}}
}

// Next returns a new opening with the given number of moves, or nil if it cannot find one.
func (s *Sampler) Next(moves int) []engine.Cell {
	cells := s.square.side * s.square.side
	if moves > cells {
		return nil
	}
	opening := make([]engine.Cell, 0, moves)
	for range maxRepeats {
		for opening = opening[:0]; len(opening) < moves; {
			if c := s.square.cell(s.random.IntN(cells)); !slices.Contains(opening, c) {
				opening = append(opening, c)
			}
		}
		if k := s.square.key(opening); !s.seen[k] {
			s.seen[k] = true
			return opening
		}
	}
	return nil
}

// lengthsOn returns the least and the greatest number of moves in a generated opening.
func lengthsOn(boardSize int) (shortest, longest int) {
	if boardSize < PatternSize {
		return 1, boardSize + 1
	}
	return 3, 8
}

// candidates is the sequence of openings that a Generator chooses from. It is cheap to produce, because it does not
// depend on any search. Odd and even lengths alternate, so that each side is to move in half of the candidates.
type candidates struct {
	sampler *Sampler
	// lengths holds the shortest odd and even lengths that have positions left. The next one to use is first.
	lengths [2]int
	longest int
}

func newCandidates(boardSize int, seed uint64) *candidates {
	shortest, longest := lengthsOn(boardSize)
	return &candidates{sampler: NewSampler(boardSize, seed), lengths: [2]int{shortest, shortest + 1}, longest: longest}
}

// take returns the next count candidates, or fewer at the end of the sequence.
func (c *candidates) take(count int) (openings [][]engine.Cell) {
	for len(openings) < count {
		opening := c.next()
		if opening == nil {
			break
		}
		openings = append(openings, opening)
	}
	return openings
}

// next returns the next candidate, or nil at the end of the sequence.
func (c *candidates) next() []engine.Cell {
	for min(c.lengths[0], c.lengths[1]) <= c.longest {
		length := c.lengths[0]
		c.lengths = [2]int{c.lengths[1], length}
		if length > c.longest {
			continue
		}
		if opening := c.sampler.Next(length); opening != nil {
			return opening
		}
		c.lengths[1] += 2
	}
	return nil
}

// skipPast advances the sequence past the given opening, and reports whether it was among the next limit candidates.
func (c *candidates) skipPast(opening []engine.Cell, limit int) bool {
	for range limit {
		if next := c.next(); next == nil {
			break
		} else if slices.Equal(next, opening) {
			return true
		}
	}
	return false
}
