package book

import (
	"context"

	"github.com/tictactoe/tictactoe/engine"
)

// sampleSize is the number of candidates of each length that Survey searches. It is enough to cover all of 3×3.
const sampleSize = 120

// A Supply describes the openings that a Generator can produce.
type Supply struct {
	// Count is the number of openings, up to the number that was wanted. It is exact on boards up to 3×3, and is
	// otherwise estimated from a sample.
	Count int
	// Fair is false if the rules have no fair openings, so that the generated openings favor one side.
	Fair bool
}

// Survey estimates whether the Generator can produce the wanted number of openings. It does not affect the sequence.
func (g *Generator) Survey(ctx context.Context, wanted int) (Supply, error) {
	if err := g.prepare(ctx); err != nil {
		return Supply{}, err
	}
	sampler := NewSampler(g.rules.Size, 0)
	shortest, longest := lengthsOn(g.rules.Size)
	var total int64
	for length := shortest; length <= longest && total < int64(wanted); length++ {
		var sample [][]engine.Cell
		for len(sample) < sampleSize {
			opening := sampler.Next(length)
			if opening == nil {
				break
			}
			sample = append(sample, opening)
		}
		accepted, err := g.filter.count(ctx, sample)
		if err != nil {
			return Supply{}, err
		}
		if len(sample) < sampleSize {
			total += int64(accepted)
		} else {
			total += int64(accepted) * sampler.square.positions(length) / sampleSize
		}
	}
	return Supply{Count: int(min(total, int64(wanted))), Fair: g.filter.needsEven}, nil
}
