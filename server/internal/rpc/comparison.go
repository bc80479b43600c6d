package rpc

import (
	"cmp"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

func toComparison(c tournament.Comparison) *pb.Comparison {
	comparison := &pb.Comparison{
		PlayerId: c.Player, OpponentId: c.Opponent,
		Wins: new(int32(c.Wins)), Draws: new(int32(c.Draws)), Losses: new(int32(c.Losses)),
	}
	for _, count := range c.Pairs {
		comparison.PairCounts = append(comparison.PairCounts, int32(count))
	}
	if d, ok := c.Pairs.Difference(); ok {
		comparison.Elo, comparison.EloMargin, comparison.Los = &d.Elo, &d.Margin, &d.LOS
		comparison.NormalizedElo, comparison.NormalizedEloMargin = &d.Normalized.Elo, &d.Normalized.Margin
	}
	if test := c.Test; test != nil {
		lower, upper := test.Bounds()
		comparison.Llr, comparison.LlrLowerBound, comparison.LlrUpperBound = new(test.LLR(c.Pairs)), &lower, &upper
		comparison.Decision = pb.SprtDecision(test.Decision)
		for _, pairs := range test.History {
			point := &pb.LlrPoint{PairCount: int32(pairs.Total()), Llr: test.LLR(pairs)}
			comparison.LlrHistory = append(comparison.LlrHistory, point)
		}
	}
	return comparison
}

// readSPRT validates a test and fills in its defaults. It returns nil if no test is given.
func readSPRT(given *pb.Sprt) (*rating.SPRT, error) {
	if given == nil {
		return nil, nil
	}
	test := &rating.SPRT{
		Elo0: given.GetElo0(), Elo1: given.GetElo1(),
		Alpha: cmp.Or(given.GetAlpha(), rating.DefaultErrorRate),
		Beta:  cmp.Or(given.GetBeta(), rating.DefaultErrorRate),
	}
	if err := test.Validate(); err != nil {
		return nil, BadField("sprt", "is invalid: %v", err)
	}
	return test, nil
}

func toSPRT(test *rating.SPRT) *pb.Sprt {
	if test == nil {
		return nil
	}
	return &pb.Sprt{Elo0: test.Elo0, Elo1: test.Elo1, Alpha: test.Alpha, Beta: test.Beta}
}
