package tournament

import (
	"fmt"
	"testing"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestEntryCodeAlwaysAllowsLateEntry(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin}, 0, roster...)
	f.do(Join{By: player(1), Code: adasCode})
	f.do(Join{By: player(2), Code: bosCode})
	f.start()
	f.wantError(Join{By: player(3)}, ErrEntryCode)
	f.do(Join{By: player(3), Code: string(roster[2].Code)})
	f.playOut(lowerWins)
	f.wantStandings("1 1 2 2-0-0 1", "2 2 1 1-0-1 0", "3 3 0 0-0-2 0")
	f.wantCounts(Finished, 3, 3)
}

func TestLateSwissEntrantIsPairedInNextRound(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss, LateEntry: true}, 4)
	must.Equal(t, "the rounds before the start", f.Progress().Rounds, 0)
	f.start()
	f.do(Join{By: player(5)})
	f.wantPlaying("1-2", "3-4")
	must.Equal(t, "the rounds after a late entry", f.Progress().Rounds, 2)
	f.end(0, match.XWon)
	f.end(0, match.XWon)
	// The newcomer has the lowest rank, but has come to play. So player 4 gets the bye.
	f.wantPlaying("1-3", "2-5")
	must.Equal(t, "whether player 4 has the bye", f.standing(4).HasBye, true)
	f.end(0, match.XWon)
	f.end(0, match.OWon)
	// Player 5's tiebreak is their own point for the missed round, plus 0 for player 2. For player 2, the round that
	// player 5 missed counts as the loss that it was scored as, because player 5 played afterward.
	f.wantStandings("1 1 2 2-0-0 1", "2 3 1 1-0-1 3", "3 4 1 0-0-1 2", "4 5 1 1-0-0 1", "5 2 0 0-0-2 3")
	f.wantCounts(Finished, 4, 4)
}

func TestLateRoundRobinEntrantPlaysAlongsideOthers(t *testing.T) {
	for entrants := 3; entrants <= 12; entrants++ {
		for played := 1; played < entrants-1; played++ {
			t.Run(fmt.Sprintf("%d entrants after round %d", entrants, played), func(t *testing.T) {
				f := newFixture(t, Settings{Format: RoundRobin, ManualRounds: true, LateEntry: true}, entrants)
				for range played {
					f.start()
					f.playOut(lowerWins)
				}
				f.do(Join{By: player(entrants + 1)})
				for f.Status == Running {
					f.start()
					f.wantAllPairingsOfRoundInProgress()
					f.playOut(lowerWins)
				}
				// The newcomer needs a round for each opponent, and sits out once if the number of entrants is odd.
				if limit := played + entrants + (entrants+1)%2; f.round() > limit {
					t.Errorf("got %d rounds, want at most %d", f.round(), limit)
				}
				for i, s := range f.scores() {
					must.Equal(t, "the wins and losses", [2]int{s.Wins, s.Losses}, [2]int{entrants - i, i})
				}
			})
		}
	}
}

// wantAllPairingsOfRoundInProgress checks that nobody has two opponents in the round that has just started.
func (f *fixture) wantAllPairingsOfRoundInProgress() {
	f.Helper()
	pairings := f.firstPairingOf(f.round()+1) - f.firstPairingOf(f.round())
	must.Equal(f, "the number of games in progress", len(f.playing), pairings)
}

func TestLateRoundRobinEntrantWinsByForfeitAgainstWithdrawnEntrant(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin, LateEntry: true}, 3)
	f.start()
	f.do(Leave{By: player(1), Player: "1"})
	f.do(Join{By: player(4)})
	f.playOut(lowerWins)
	f.wantStandings("1 2 3 3-0-0 3", "2 3 2 2-0-1 1", "3 4 1 1-0-2 0", "4 1 0 0-0-3 0")
	f.wantCounts(Finished, 6, 6)
	must.Equal(t, "the forfeited games", f.Progress().ForfeitedGames, 3)
	must.Equal(t, "the newcomer's wins by forfeit", f.standing(4).ForfeitWins, 1)
	must.Equal(t, "the newcomer's losses by forfeit", f.standing(4).ForfeitLosses, 0)
	must.Equal(t, "the withdrawn entrant's losses by forfeit", f.standing(1).ForfeitLosses, 3)
}

func TestLateRoundRobinEntriesKeepSidesBalanced(t *testing.T) {
	for _, size := range []int{7, maxRescheduled + 3} {
		f := newFixture(t, Settings{Format: RoundRobin, LateEntry: true}, 2)
		f.start()
		for n := 3; n <= size; n++ {
			f.do(Join{By: player(n)})
		}
		f.playOut(lowerWins)
		f.wantCounts(Finished, size*(size-1)/2, size*(size-1)/2)
		imbalances := map[int]int{}
		for id := range f.setups {
			x, o := f.sides(id)
			imbalances[x]++
			imbalances[o]--
		}
		for n, imbalance := range imbalances {
			if imbalance < -2 || imbalance > 2 {
				t.Errorf("%d entrants: player %d played X %+d times more than O, want -2 to 2", size, n, imbalance)
			}
		}
	}
}
