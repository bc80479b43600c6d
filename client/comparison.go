package client

import pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"

// A Comparison is the head-to-head result of two entrants, from the point of view of the player with PlayerID. That
// player comes first on the roster or, if there is no roster, joined first. The computer comes last.
//
// With an SPRT, a comparison describes only the pairs that the test has counted.
type Comparison struct {
	PlayerID, OpponentID string
	// Wins, Draws and Losses count the games that were played. Forfeits are not counted.
	Wins, Draws, Losses int
	// PairCounts counts the finished pairs of games in which the player scored 0, ½, 1, 1½ and 2 points. A pair is two
	// consecutive games with the sides swapped.
	PairCounts [5]int
	// Estimated reports whether PairCounts is sufficient to estimate the Elo difference and LOS. If it is false, those
	// fields are zero.
	Estimated bool
	// Elo is the player's advantage, and EloMargin is half the width of its 95% confidence interval.
	Elo, EloMargin float64
	// NormalizedElo and NormalizedEloMargin are the same in normalized Elo, the unit of an SPRT's hypotheses.
	NormalizedElo, NormalizedEloMargin float64
	// LOS is the likelihood of superiority: the probability that the player is stronger than the opponent.
	LOS float64

	// The remaining fields are set only if the tournament has an SPRT. LLR is the log-likelihood ratio. The test
	// accepts H0 at LLRLowerBound, and H1 at LLRUpperBound.
	LLR, LLRLowerBound, LLRUpperBound float64
	Decision                          SPRTDecision
}

// An SPRT is a sequential probability ratio test of the first entrant against the second. It decides between the
// hypothesis H0, that the first entrant's advantage in normalized Elo is Elo0, and the hypothesis H1, that it is Elo1.
type SPRT struct {
	// Elo0 must be less than Elo1. Both must be from -200 to 200.
	Elo0, Elo1 float64
	// Alpha is the probability of accepting H1 if H0 is true, and Beta is that of accepting H0 if H1 is true. The
	// default for each is 0.05.
	Alpha, Beta float64
}

// An SPRTDecision is the hypothesis that an SPRT has accepted.
type SPRTDecision int

// The decisions of an SPRT.
const (
	SPRTUndecided SPRTDecision = iota
	SPRTAcceptedH0
	SPRTAcceptedH1
)

func fromComparison(w *pb.Comparison) Comparison {
	c := Comparison{
		PlayerID: w.GetPlayerId(), OpponentID: w.GetOpponentId(),
		Wins: int(w.GetWins()), Draws: int(w.GetDraws()), Losses: int(w.GetLosses()),
		Estimated: w.Elo != nil, Elo: w.GetElo(), EloMargin: w.GetEloMargin(), LOS: w.GetLos(),
		NormalizedElo: w.GetNormalizedElo(), NormalizedEloMargin: w.GetNormalizedEloMargin(),
		LLR: w.GetLlr(), LLRLowerBound: w.GetLlrLowerBound(), LLRUpperBound: w.GetLlrUpperBound(),
		Decision: SPRTDecision(w.GetDecision()),
	}
	for i := range min(len(c.PairCounts), len(w.GetPairCounts())) {
		c.PairCounts[i] = int(w.GetPairCounts()[i])
	}
	return c
}

func fromSPRT(w *pb.Sprt) *SPRT {
	if w == nil {
		return nil
	}
	return &SPRT{Elo0: w.GetElo0(), Elo1: w.GetElo1(), Alpha: w.GetAlpha(), Beta: w.GetBeta()}
}

func toSPRT(s *SPRT) *pb.Sprt {
	if s == nil {
		return nil
	}
	return &pb.Sprt{Elo0: s.Elo0, Elo1: s.Elo1, Alpha: s.Alpha, Beta: s.Beta}
}
