package tournament

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestEarlyFinishPlaysOutGamesInProgress(t *testing.T) {
	for _, format := range []Format{RoundRobin, Swiss} {
		f := newFixture(t, Settings{Format: format, GamesPerPairing: 2, LateEntry: true}, 4)
		f.wantError(Finish{By: organizer}, ErrNotStarted)
		f.start()
		f.wantError(Finish{By: player(1)}, ErrNotOrganizer)
		f.do(Finish{By: organizer})
		f.wantNoChange(Finish{By: organizer})
		f.wantError(Join{By: player(5)}, ErrEntriesClosed)
		f.wantError(Start{By: organizer, Round: 2}, ErrEntriesClosed)
		f.wantCounts(Running, 0, 2)
		must.Equal(t, "the games to end", len(f.GamesToEnd(1)), 0)

		// Leaving now loses the game in progress, but the games that were dropped are not forfeited.
		f.do(Leave{By: player(1), Player: "1"})
		f.playOut(func(int, int) match.Outcome { return match.OWon })
		want := Progress{
			Status: Finished, Round: 1, Rounds: f.Setup.Settings.Rounds,
			FinishedGames: 2, GameCount: 2, EarlyFinish: ByOrganizer,
		}
		must.Equal(t, "the progress", f.Progress(), want)
	}
}

func TestReasonForEarlyFinish(t *testing.T) {
	exhausted := newFixture(t, Settings{Format: Swiss, Rounds: 5}, 4)
	exhausted.start()
	exhausted.playOut(lowerWins)
	must.Equal(t, "the reason when everyone has met", exhausted.Progress().EarlyFinish, NoValidPairing)

	deserted := newFixture(t, Settings{Format: Swiss, Rounds: 2}, 2)
	deserted.start()
	deserted.do(Leave{By: player(2), Player: "2"})
	deserted.playOut(lowerWins)
	must.Equal(t, "the reason when one entrant is left", deserted.Progress().EarlyFinish, TooFewEntrants)

	complete := newFixture(t, Settings{Format: Swiss}, 2)
	complete.start()
	complete.do(Finish{By: organizer})
	complete.playOut(lowerWins)
	must.Equal(t, "the reason when every game was played anyway", complete.Progress().EarlyFinish, 0)
}

func TestByeInRoundThatIsCutShortIsWorthNoMoreThanWinning(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss, GamesPerPairing: 2}, 3)
	f.start()
	f.do(Finish{By: organizer})
	f.playOut(lowerWins)
	f.wantStandings("1 3 1 0-0-0 1", "2 1 1 1-0-0 0", "3 2 0 0-0-1 1")

	canceled := newFixture(t, Settings{Format: Swiss}, 3)
	canceled.start()
	canceled.do(Cancel{By: organizer})
	want := ListedPairing{Number: 2, Round: 1, Kind: Bye, Entrants: []PairingEntrant{{Player: "3"}}}
	must.Equal(t, "the bye of a canceled round", canceled.allPairings("3", 1), []ListedPairing{want})
}
