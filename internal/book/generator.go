package book

import (
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/engine"
)

const (
	// maxRejected is the number of consecutive rejected candidates after which a Generator concludes that no openings
	// are left.
	maxRejected = 5000
	// maxBatch limits the number of candidates that are searched as one parallel batch.
	maxBatch = 512
	// The rules have fair openings if at least minFair of the first probeSize candidates are even. Where nearly every
	// position is decided, the few that pass are more likely to be mistakes of the search than to be even.
	minFair   = 6
	probeSize = 300
)

// A Generator produces a sequence of short random openings that depends only on the rules and the seed. The openings
// are legal and distinct, even under the board's symmetries and in another move order. A quick search finds each of
// them roughly even, unless the rules have no fair openings. A Generator is not safe for concurrent use.
type Generator struct {
	rules engine.Rules
	seed  uint64
	// filter is nil until the first call to prepare.
	filter *filter

	// found holds the sequence so far. It continues with the accepted openings from rest, except those in excluded.
	found    [][]engine.Cell
	rest     *candidates
	excluded map[key]bool
	// rejected counts the candidates since the last accepted one.
	rejected int
}

// NewGenerator returns a Generator for the given rules. If they are invalid, its methods return an error.
func NewGenerator(rules engine.Rules, seed uint64) *Generator {
	return &Generator{rules: rules, seed: seed}
}

// Extend returns up to count openings that follow have. It returns fewer only if no more can be found.
//
// If have is the start of the sequence, even from another Generator with the same rules and seed, those openings are
// not searched again. Otherwise Extend returns the first openings of the sequence that are not in have.
func (g *Generator) Extend(ctx context.Context, have [][]engine.Cell, count int) ([][]engine.Cell, error) {
	if err := g.prepare(ctx); err != nil {
		return nil, err
	}
	if !g.follow(have) {
		g.restart()
		g.found, g.excluded = slices.Clone(have), g.rest.sampler.square.keys(have)
	}
	for len(g.found)-len(have) < count && g.rejected < maxRejected {
		missing := count - (len(g.found) - len(have))
		if err := g.search(ctx, min(missing, maxBatch)); err != nil {
			g.restart() // The interrupted batch has left a gap in the candidates.
			return nil, err
		}
	}
	var openings [][]engine.Cell
	for _, opening := range g.found[len(have):] {
		if len(openings) >= count {
			break
		}
		openings = append(openings, slices.Clone(opening))
	}
	return openings, nil
}

// prepare validates the rules and finds out whether they have fair openings.
func (g *Generator) prepare(ctx context.Context) error {
	if g.filter != nil {
		return nil
	}
	game, err := engine.New(g.rules)
	if err != nil {
		return err
	}
	g.rules = game.Rules()
	fair, err := hasFairOpenings(ctx, g.rules)
	if err != nil {
		return err
	}
	g.filter = &filter{rules: g.rules, needsEven: fair}
	g.restart()
	return nil
}

// hasFairOpenings uses a fixed seed, so that its answer depends only on the rules.
func hasFairOpenings(ctx context.Context, rules engine.Rules) (bool, error) {
	const batchSize = 20
	even := 0
	for batch := range slices.Chunk(newCandidates(rules.Size, 0).take(probeSize), batchSize) {
		count, err := filter{rules: rules, needsEven: true}.count(ctx, batch)
		if err != nil {
			return false, err
		}
		if even += count; even >= minFair {
			return true, nil
		}
	}
	return false, nil
}

func (g *Generator) restart() {
	g.found, g.rest, g.excluded, g.rejected = nil, newCandidates(g.rules.Size, g.seed), nil, 0
}

// follow advances the sequence to the end of have without searching, and reports whether have matches the sequence.
// Of the openings that were already found, it compares only the last, so that repeated calls take constant time.
func (g *Generator) follow(have [][]engine.Cell) bool {
	known := min(len(have), len(g.found))
	if known > 0 && !slices.Equal(have[known-1], g.found[known-1]) {
		return false
	}
	for _, opening := range have[known:] {
		if !g.rest.skipPast(opening, maxRejected) {
			return false
		}
		g.found, g.rejected = append(g.found, slices.Clone(opening)), 0
	}
	return true
}

// search adds the accepted openings among the next count candidates to the sequence.
func (g *Generator) search(ctx context.Context, count int) error {
	batch := g.rest.take(count)
	if len(batch) == 0 {
		g.rejected = maxRejected
		return nil
	}
	accepted, err := g.filter.acceptsEach(ctx, batch)
	if err != nil {
		return err
	}
	for i, opening := range batch {
		switch {
		case g.rejected == maxRejected:
			return nil
		case !accepted[i]:
			g.rejected++
		case g.excluded[g.rest.sampler.square.key(opening)]:
			g.rejected = 0
		default:
			g.found, g.rejected = append(g.found, opening), 0
		}
	}
	return nil
}
