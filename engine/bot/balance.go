package bot

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
)

// A budget limits the total work of several searches.
type budget struct {
	deadline time.Time
	nodes    int
}

// split removes one of the given number of equal parts from b, and returns it. The part's time starts now, and any
// time that it does not use remains available to b.
func (b *budget) split(parts int) budget {
	part := budget{deadline: time.Now().Add(time.Until(b.deadline) / time.Duration(parts)), nodes: b.nodes / parts}
	b.nodes -= part.nodes
	return part
}

func (b *budget) expired() bool { return !time.Now().Before(b.deadline) }

// estimate evaluates g with all of b.
func (b *budget) estimate(ctx context.Context, g *engine.Game) (Analysis, error) {
	limits := search.Limits{Time: time.Until(b.deadline), Nodes: b.nodes}
	return estimate(ctx, g, min(b.nodes, minSolverNodes), limits)
}

// leadOf returns by how much the expected score of the side that moved first exceeds one half, in a position with 3 or
// 5 stones.
func leadOf(ctx context.Context, g *engine.Game, allowed budget) (float64, error) {
	found, err := allowed.estimate(ctx, g)
	if g.Rules().First == engine.O {
		return 0.5 - found.XShare, err
	}
	return found.XShare - 0.5, err
}

// A candidate is a set of stones that the computer could place.
type candidate struct {
	stones []engine.Cell
	// imbalance is the absolute value of the lead after the stones are placed.
	imbalance float64
	// confirmed is true if imbalance is proven, or comes from the longest search of mostEven.
	confirmed bool
}

// roundNodes holds the node limit for one candidate in each round of mostEven.
var roundNodes = []int{100, 800, 6400}

// mostEven returns the candidate from generate that leaves g closest to even. It searches many candidates briefly, and
// then the best of them for longer. It searches at least one, however small the budget is.
func mostEven(ctx context.Context, g *engine.Game, allowed budget, generate func() []engine.Cell) (candidate, error) {
	var ranked []candidate
	for round, nodes := range roundNodes {
		share := allowed.split(len(roundNodes) - round)
		count := share.nodes / nodes
		if round > 0 {
			count = min(count, len(ranked))
		}
		var searched []candidate
		for i := range count {
			c := candidate{confirmed: round == len(roundNodes)-1}
			if round == 0 {
				c.stones = generate()
			} else {
				c.stones = ranked[i].stones
			}
			found, err := estimateAfter(ctx, g, c.stones, budget{allowed.deadline, nodes})
			if err != nil {
				return candidate{}, err
			}
			if found.Proved == engine.Draw {
				return candidate{stones: c.stones, confirmed: true}, nil
			}
			c.imbalance = math.Abs(found.XShare - 0.5)
			// A search that the deadline cut short is unreliable, so it is used only if there is no other.
			if !allowed.expired() || len(ranked)+len(searched) == 0 {
				searched = append(searched, c)
			}
			if share.expired() {
				break
			}
		}
		if len(searched) > 0 {
			slices.SortStableFunc(searched, func(a, b candidate) int { return cmp.Compare(a.imbalance, b.imbalance) })
			ranked = searched
		}
		if allowed.expired() {
			break
		}
	}
	return ranked[0], nil
}

func estimateAfter(ctx context.Context, g *engine.Game, stones []engine.Cell, allowed budget) (Analysis, error) {
	after := g.Clone()
	for _, c := range stones {
		if err := after.Play(after.Turn(), c); err != nil {
			return Analysis{}, err
		}
	}
	return allowed.estimate(ctx, after)
}
