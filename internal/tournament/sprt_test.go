package tournament

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

var wideTest = rating.SPRT{Elo0: 0, Elo1: 50, Alpha: 0.05, Beta: 0.05}

func newSPRTFixture(t *testing.T, games, concurrency int) *fixture {
	settings := Settings{Format: RoundRobin, GamesPerPairing: games, Concurrency: concurrency, SPRT: &wideTest}
	f := newFixture(t, settings, 2)
	f.start()
	return f
}

func (f *fixture) comparison() Comparison { return f.Results().Comparisons[0] }

func TestSPRTDecidesAtTheSamePairWhateverTheOrderOfResults(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 0))
		outcomes := make([]match.Outcome, 10_000)
		for i := range outcomes {
			outcomes[i] = []match.Outcome{match.XWon, match.OWon, match.Drawn}[r.IntN(3)]
		}
		var want Comparison
		for _, concurrency := range []int{1, 2, 7} {
			f := newSPRTFixture(t, len(outcomes), concurrency)
			for len(f.playing) > 0 {
				i := r.IntN(len(f.playing))
				f.end(i, outcomes[must.Do(strconv.Atoi(string(f.playing[i])))(t)-1])
			}
			must.Equal(t, "the early finish", f.Progress().EarlyFinish, BySPRT)
			f.wantCounts(Finished, len(f.games), len(f.games))
			if concurrency == 1 {
				want = f.comparison()
				must.Equal(t, "the decision", want.Test.Decision, wideTest.Decide(want.Pairs))
				must.Equal(t, "the number of games", len(f.games), 2*want.Pairs.Total())
			}
			must.Equal(t, "the comparison", f.comparison(), want)
		}
	}
}

func TestSPRTWaitsForTheOldestPair(t *testing.T) {
	f := newSPRTFixture(t, 1000, 2)
	for range 199 {
		f.end(1, lowerWins(f.sides(f.playing[1])))
	}
	must.Equal(t, "the score while the first game lasts", f.comparison().Score, Score{})

	f.end(0, match.XWon)
	c := f.comparison()
	must.Equal(t, "the decision", c.Test.Decision, rating.AcceptH1)
	must.Equal(t, "the decision one pair earlier", wideTest.Decide(rating.Pairs{4: c.Pairs[4] - 1}), rating.Undecided)
	f.wantCounts(Running, 200, 201)

	f.end(0, match.Drawn)
	f.do(SetResult{By: organizer, Game: "1", Outcome: match.OWon})
	f.wantCounts(Finished, 201, 201)
	must.Equal(t, "the comparison after a later game and a ruling", f.comparison(), c)
}

func TestSPRTUsesRulingsAndSkipsUnscoredPairs(t *testing.T) {
	f := newSPRTFixture(t, 7, 1)
	for _, outcome := range []match.Outcome{match.XWon, match.OWon, match.XWon, match.Canceled} {
		f.end(0, outcome)
	}
	must.Equal(t, "the score", f.comparison().Score, Score{Wins: 2, Pairs: rating.Pairs{4: 1}})
	f.do(SetResult{By: organizer, Game: "1", Outcome: match.Drawn})
	f.do(SetResult{By: organizer, Game: "4", Outcome: match.XWon})
	f.playOut(lowerWins)

	c := f.comparison()
	must.Equal(t, "the final score", c.Score, Score{Wins: 4, Draws: 1, Losses: 1, Pairs: rating.Pairs{0, 0, 1, 1, 1}})
	must.Equal(t, "the decision at the limit of games", c.Test.Decision, rating.Undecided)
	must.Equal(t, "the early finish", f.Progress().EarlyFinish, 0)
}

func TestSPRTHistoryIsEvenlySpacedAndBounded(t *testing.T) {
	narrow := rating.SPRT{Elo0: 0, Elo1: 1, Alpha: 0.05, Beta: 0.05}
	f := newFixture(t, Settings{Format: RoundRobin, GamesPerPairing: 2 * 303, SPRT: &narrow}, 2)
	f.start()
	f.playOut(func(int, int) match.Outcome { return match.XWon })
	var want []rating.Pairs
	for pairs := 4; pairs <= 300; pairs += 4 {
		want = append(want, rating.Pairs{2: pairs})
	}
	must.Equal(t, "the history", f.comparison().Test.History, append(want, rating.Pairs{2: 303}))
}

func TestSPRTHasTwoEntrants(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin, SPRT: &wideTest}, 2)
	if _, err := (Join{By: player(3)}).Decide(f.Tournament); !errors.Is(err, ErrEntriesClosed) {
		t.Errorf("a third entry: got %v, want ErrEntriesClosed", err)
	}
}
