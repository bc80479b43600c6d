package search

import (
	"cmp"
	"context"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/engine"
)

const (
	// maxEntries is the size of the largest table, which takes 6 MiB.
	maxEntries = 1 << 19
	// workPerCheck is how many cells are updated between two looks at the clock, which is under a millisecond's work.
	workPerCheck = 16_000
	// At the root this many moves are tried, and two more for each ply of depth, unless they all lose.
	rootWidth = 8
	maxDepth  = 100 * plyDepth
)

// Limits say when a search stops.
type Limits struct {
	// Time may be overrun by a millisecond's work, which any search gets.
	Time time.Duration
	// Positions, unless zero, is the most that are looked at.
	Positions int
}

// A Result is what a search has found, for the side to move.
type Result struct {
	Move engine.Cell
	// Score is an estimate in units of Scale, unless the game is decided.
	Score int
	// Depth is how many plies deep the likeliest moves were tried, and Positions how many were looked at.
	Depth, Positions int
	// Exhausted says that more time would have found no more.
	Exhausted bool
}

// Wins and Loses report whether a forced result was found. It is certain only after Prove.
func (r Result) Wins() bool { return r.Score > maxEstimate }

// Loses is described with Wins.
func (r Result) Loses() bool { return r.Score < -maxEstimate }

// A Searcher searches one position. It allocates nothing once it is made.
type Searcher struct {
	position *Position
	table    table
	// moves is a stack of those of each position on the way to the present one.
	moves  []move
	root   []move
	random *rand.Rand
	// proving makes it try every defence, and not only those in line with a stone.
	proving bool

	ctx                  context.Context
	deadline             time.Time
	positions, nextCheck int
	limit                int
	stopped              bool
}

// searchers keeps memory for the next search, so that there is as much as there are searches at once.
var searchers = sync.Pool{New: func() any { return &Searcher{table: make(table, maxEntries)} }}

// NewSearcher returns a searcher, which breaks ties at random. Close it when done.
func NewSearcher(ctx context.Context, p *Position, limits Limits, random *rand.Rand) *Searcher {
	s := searchers.Get().(*Searcher)
	// Clearing a large table would take longer than a short search.
	entries := min(cmp.Or(limits.Positions, maxEntries), int(limits.Time/time.Microsecond), maxEntries-1)
	*s = Searcher{
		position: p, table: s.table[:1<<bits.Len(uint(max(entries, 1000)))], root: s.root[:0],
		moves: slices.Grow(s.moves[:0], maxPly*(p.size*p.size-len(p.history))),
		ctx:   ctx, random: random,
	}
	clear(s.table)
	s.allow(limits)
	s.setRoot()
	return s
}

// allow lets the searcher go on, within new limits.
func (s *Searcher) allow(limits Limits) {
	s.deadline, s.limit = time.Now().Add(limits.Time), limits.Positions
	s.positions, s.nextCheck, s.stopped = 0, s.checkInterval(), false
}

func (s *Searcher) setRoot() {
	s.root = bestFirst(s.position.appendMoves(s.root[:0], s.proving), s.random)
}

// Close gives the searcher's memory to the next.
func (s *Searcher) Close() {
	s.position, s.ctx = nil, nil
	searchers.Put(s)
}

func (s *Searcher) checkInterval() int {
	work := len(s.position.neighbours)
	if s.position.lineTables[0] == nil {
		work *= s.position.reach
	}
	return 1 + workPerCheck/work
}

// expired counts a position, and reports whether the search must stop. Once true it stays true.
func (s *Searcher) expired() bool {
	s.positions++
	if s.positions >= s.nextCheck && !s.stopped {
		runtime.Gosched() // A server's other goroutines should not wait for a search.
		s.nextCheck += s.checkInterval()
		s.stopped = s.ctx.Err() != nil || !time.Now().Before(s.deadline)
	}
	s.stopped = s.stopped || s.positions == s.limit
	return s.stopped
}

// Best searches one ply deeper at a time, until it is stopped or the game is decided. With
// hurry, it does not score a move that is forced.
func (s *Searcher) Best(hurry bool) Result {
	result := Result{Score: s.position.evaluate()}
	decided := 0
	for depth := plyDepth; depth <= maxDepth && !s.stopped && decided < 3 && (len(s.root) > 1 || !hurry); depth += plyDepth {
		if score, ok := s.deepen(depth, result.Score); ok {
			result.Score, result.Depth = score, depth/plyDepth
		}
		if result.Wins() || result.Loses() { // A little more depth may find a quicker win, or a longer defence.
			decided++
		}
	}
	result.Move, result.Positions, result.Exhausted = s.position.engineCell(s.root[0].cell), s.positions, !s.stopped
	return result
}

// deepen searches the root within a window around an expected score, which it widens as need be.
func (s *Searcher) deepen(depth, expected int) (score int, ok bool) {
	alpha, beta, margin := -winScore, winScore, 40
	if depth > 3*plyDepth && max(expected, -expected) < maxEstimate {
		alpha, beta = expected-margin, expected+margin
	}
	for {
		score = s.searchRoot(depth, alpha, beta)
		margin *= 3
		switch {
		case s.stopped:
			return score, score > alpha && score >= -maxEstimate
		case score <= alpha:
			alpha = max(score-margin, -winScore)
		case score >= beta:
			beta = min(score+margin, winScore)
		default:
			return score, true
		}
	}
}

// searchRoot puts the best move first. If it is stopped, that is the best of those that it has tried.
func (s *Searcher) searchRoot(depth, alpha, beta int) int {
	p := s.position
	best, topGuess := -winScore, int32(-winScore)
	for _, m := range s.root {
		topGuess = max(topGuess, m.guess)
	}
	for i := 0; i < len(s.root) && best < beta; i++ {
		m := &s.root[i]
		if p.threat(m.cell, p.turn) == makesFive {
			return winScore - 1
		}
		if best >= -maxEstimate && i >= rootWidth+2*depth/plyDepth {
			break
		}
		reduction := 0
		if i > 1 {
			reduction = reductionFor(topGuess-m.guess, i, depth)
		}
		p.play(m.cell)
		score := s.searchReply(depth-plyDepth, reduction, 1, alpha, beta, i == 0)
		p.undo()
		if s.stopped {
			if i > 0 && best < -maxEstimate { // Every move before this one loses, and it might not.
				s.promote(i)
			}
			break
		}
		if score > alpha || best < -maxEstimate && score > best {
			s.promote(i)
		}
		best, alpha = max(best, score), max(alpha, score)
	}
	return best
}

// promote puts a move of the root first, and keeps the order of the others.
func (s *Searcher) promote(i int) {
	m := s.root[i]
	copy(s.root[1:i+1], s.root[:i])
	s.root[0] = m
}
