package tournament

import (
	"strconv"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// numberedOpenings returns a source that has the given number of openings, and returns one at a time. Opening n is one
// move in column n.
func numberedOpenings(total int) OpeningSource {
	return func(have [][]engine.Cell, count int) ([][]engine.Cell, error) {
		if len(have) >= total || count < 1 {
			return nil, nil
		}
		return [][]engine.Cell{{{Col: len(have)}}}, nil
	}
}

// playedOpenings returns the number of each game's opening, in the order in which the games started.
func (f *fixture) playedOpenings() (numbers []int) {
	for id := range f.ids {
		if setup, started := f.setups[match.ID(strconv.Itoa(id+1))]; started {
			numbers = append(numbers, setup.Opening[0].Col)
		}
	}
	return numbers
}

func TestExtendingGivesTheSameResultsAsALongerTournament(t *testing.T) {
	for _, format := range []Format{RoundRobin, Gauntlet} {
		play := func(games ...int) Results {
			f := newFixture(t, Settings{Format: format, GamesPerPairing: games[0]}, 3)
			f.start()
			for _, count := range games {
				f.do(Extend{GamesPerPairing: count})
				f.playOut(func(x, _ int) match.Outcome { return []match.Outcome{match.XWon, match.Drawn}[x/3] })
			}
			return f.Results()
		}
		got, want := play(3, 4, 8), play(8)
		must.Equal(t, "the progress", got.Summary.Progress, want.Summary.Progress)
		must.Equal(t, "the standings", got.Standings(), want.Standings())
		must.Equal(t, "the comparisons", got.Comparisons, want.Comparisons)
	}
}

func TestExtendingContinuesOnlyAnUndecidedSPRT(t *testing.T) {
	f := newSPRTFixture(t, 4, 1)
	f.playOut(lowerWins)
	f.do(Extend{GamesPerPairing: 1000})
	f.playOut(lowerWins)
	must.Equal(t, "the decision", f.comparison().Test.Decision, rating.AcceptH1)
	played := len(f.games)
	f.do(Extend{GamesPerPairing: 2000})
	f.wantCounts(Finished, played, played)
}

func TestExtendRejectsSwissAndEarlyEnds(t *testing.T) {
	swiss := newFixture(t, Settings{Format: Swiss}, 4)
	canceled := newFixture(t, Settings{Format: RoundRobin}, 2)
	canceled.do(Cancel{By: organizer})
	for name, f := range map[string]*fixture{"Swiss": swiss, "canceled": canceled} {
		if e, err := (Extend{GamesPerPairing: 10}).Decide(f.Tournament); err == nil {
			t.Errorf("%s: got the event %+v, want an error", name, e)
		}
	}
}

func TestOpeningsAreAddedWhenNeededAndBothGamesOfAPairShareOne(t *testing.T) {
	for _, concurrency := range []int{1, 5} {
		f := newFixture(t, Settings{Format: RoundRobin, GamesPerPairing: 3, Concurrency: concurrency}, 2)
		f.openings = numberedOpenings(3)
		f.start()
		f.playOut(lowerWins)
		must.Equal(t, "the number of openings", len(f.Setup.Settings.Openings), 2)
		f.do(Extend{GamesPerPairing: 7})
		f.playOut(lowerWins)

		f.openings = numberedOpenings(10) // It comes too late, because the openings have started to repeat.
		f.do(Extend{GamesPerPairing: 10})
		f.playOut(lowerWins)
		must.Equal(t, "the openings", f.playedOpenings(), []int{0, 0, 1, 1, 2, 2, 0, 0, 1, 1})
	}
}
