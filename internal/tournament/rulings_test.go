package tournament

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func ruling(game match.ID, outcome match.Outcome) SetResult {
	return SetResult{By: organizer, Game: game, Outcome: outcome}
}

func TestRulingChangesStandingsAndTiebreaksAfterEnd(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin}, 3)
	f.start()
	f.wantPlaying("2-3")
	game := f.playing[0]
	f.wantError(ruling(game, match.OWon), ErrGameNotOver)
	f.playOut(lowerWins)
	f.wantError(ruling("other", match.OWon), ErrGameNotFound)
	f.wantError(SetResult{By: player(3), Game: game, Outcome: match.OWon}, ErrNotOrganizer)

	f.do(ruling(game, match.OWon))
	f.wantNoChange(ruling(game, match.OWon))
	f.wantStandings("1 1 2 2-0-0 1", "2 3 1 1-0-1 0", "3 2 0 0-0-2 0")
	must.Equal(t, "the listed ruling", f.Games(GameFilter{Game: game, Limit: 1})[0].Ruling, match.OWon)
	must.Equal(t, "the rulings of players 1 and 2", [2]int{f.standing(1).Rulings, f.standing(2).Rulings}, [2]int{0, 1})
	f.do(ruling(game, match.Drawn))
	f.wantStandings("1 1 2 2-0-0 1", "2 2 0.5 0-1-1 0.25", "2 3 0.5 0-1-1 0.25")
	f.do(ruling(game, match.Canceled))
	f.wantStandings("1 1 2 2-0-0 0", "2 2 0 0-0-1 0", "2 3 0 0-0-1 0")
	f.wantCounts(Finished, 3, 3)
	f.do(ruling(game, match.Undecided))
	f.wantStandings("1 1 2 2-0-0 1", "2 2 1 1-0-1 0", "3 3 0 0-0-2 0")
	must.Equal(t, "the rulings after removing the only one", f.standing(2).Rulings, 0)
}

func TestRulingAffectsOnlyLaterSwissPairings(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss, Rounds: 2, ManualRounds: true}, 4)
	f.start()
	first := f.playing[0]
	f.playOut(lowerWins)
	f.do(ruling(first, match.OWon))
	f.start()
	f.wantPlaying("2-3", "4-1")
	f.do(ruling(first, match.Undecided))
	f.wantPlaying("2-3", "4-1")
}

func TestComparisonFollowsRulings(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin, GamesPerPairing: 4}, 2)
	f.start()
	f.playOut(lowerWins)
	f.do(ruling("2", match.Drawn))
	f.do(ruling("3", match.Canceled))
	want := Comparison{Player: "1", Opponent: "2", Score: Score{Wins: 2, Draws: 1, Pairs: rating.Pairs{3: 1}}}
	must.Equal(t, "the comparisons", f.Results().Comparisons, []Comparison{want})
}

func TestLossCausesExcludeOverturnedGames(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin, GamesPerPairing: 5}, 2)
	f.start()
	for _, reason := range []match.Reason{match.Timeout, match.Timeout, match.IllegalMove, match.ProgramFailed, 0} {
		f.endBy(0, lowerWins(f.sides(f.playing[0])), reason)
	}
	want := LossCauses{Timeouts: 2, IllegalMoves: 1, ProgramFailures: 1, Unknown: 1}
	must.Equal(t, "the loser's causes", f.standing(2).LossCauses, want)
	f.do(ruling("1", match.OWon))
	f.do(ruling("3", match.XWon)) // This ruling confirms the result.
	want.Timeouts = 1
	must.Equal(t, "the loser's causes after two rulings", f.standing(2).LossCauses, want)
	must.Equal(t, "the winner's causes", f.standing(1).LossCauses, LossCauses{})
}
