package tournament

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/match"
)

func TestSwissAvoidsRepeatPairingsSecondByesAndSideImbalance(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		n, rounds := 2+r.IntN(40), 0
		if seed%3 == 0 { // These tournaments continue until almost every possible pairing has been used.
			n, rounds = 2+r.IntN(12), 50
		}
		f := newFixture(t, Settings{Format: Swiss, Rounds: rounds}, n)
		f.start()
		met, imbalance := map[[2]int]bool{}, map[int]int{}
		f.playOut(func(x, o int) match.Outcome {
			if met[[2]int{min(x, o), max(x, o)}] {
				t.Fatalf("seed %d: players %d and %d were paired twice", seed, x, o)
			}
			met[[2]int{min(x, o), max(x, o)}] = true
			imbalance[x]++
			imbalance[o]--
			if rounds == 0 && (imbalance[x] > maxImbalance || imbalance[o] < -maxImbalance) {
				t.Fatalf("seed %d: got side imbalances %v, want at most %d", seed, imbalance, maxImbalance)
			}
			return match.XWon + match.Outcome(r.IntN(3))
		})
		s := f.Summary()
		f.wantCounts(Finished, s.Round*(n/2), s.Round*(n/2))
		tooFew, tooMany := 1<<s.Round < n, 1<<s.Round >= 2*n
		if rounds == 0 && (tooFew || tooMany) || rounds != 0 && s.Round < n/2 {
			t.Fatalf("seed %d: got %d rounds for %d entrants, want ceil(log2(n)) by default, otherwise at least n/2",
				seed, s.Round, n)
		}
		for _, standing := range f.Results().Standings() {
			byes := s.Round - standing.Wins - standing.Draws - standing.Losses
			if byes > 1 || standing.Points != float64(standing.Wins+byes)+float64(standing.Draws)/2 {
				t.Fatalf("seed %d: got %+v after %d rounds, want at most one bye, worth one point",
					seed, standing, s.Round)
			}
		}
	}
}

func TestSwissPairsEntrantsWithEqualScores(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss, GamesPerPairing: 2}, 64)
	f.start()
	wins := map[int]int{}
	f.playOut(func(x, o int) match.Outcome {
		// In later rounds, all entrants with equal scores might already have played each other.
		if f.round() <= 4 && wins[x]/2 != wins[o]/2 {
			t.Fatalf("got player %d (%d wins) against player %d (%d wins), want equal scores", x, wins[x], o, wins[o])
		}
		wins[min(x, o)]++
		return lowerWins(x, o)
	})
	if wins[1] != 12 {
		t.Errorf("got %d wins for the best player, want 12", wins[1])
	}
}

func TestCancelRevokesByeOfInterruptedRound(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss}, 3)
	f.start()
	f.end(0, match.XWon)
	f.do(Cancel{By: organizer})
	f.end(0, match.Canceled)
	f.wantStandings("1 3 1 0-0-0 1", "2 1 1 1-0-0 0", "3 2 0 0-0-1 1")
}

func TestForfeitWinIsKeptAfterWinnerLeaves(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss, GamesPerPairing: 2}, 4)
	f.start()
	f.do(Leave{By: player(2), Player: "2"})
	for f.round() == 1 {
		f.end(0, lowerWins(f.sides(f.playing[0])))
	}
	f.do(Leave{By: player(1), Player: "1"})
	if first := f.scores()[0]; first.Wins != 2 || first.Losses != 1 {
		t.Errorf("got %+v, want 2 wins and 1 loss", first)
	}
}

func TestBuchholzWithByeAndWithdrawal(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss, Rounds: 2, GamesPerPairing: 2, ManualRounds: true}, 5)
	f.wantCounts(Open, 0, 8)
	f.start()
	f.playOut(lowerWins)
	f.wantStandings("1 5 2 0-0-0 2", "2 1 2 2-0-0 0", "2 3 2 2-0-0 0", "4 2 0 0-0-2 2", "4 4 0 0-0-2 2")
	f.do(Leave{By: player(4), Player: "4"})
	f.start()
	f.playOut(lowerWins)
	// Player 5's tiebreak includes their own 2 points for the bye. Player 3's tiebreak includes 1 point for the round
	// that their opponent, player 4, missed, because that round counts as two draws.
	f.wantStandings("1 1 4 4-0-0 4", "2 2 2 2-0-2 6", "2 5 2 0-0-2 6", "4 3 2 2-0-2 3", "5 4 0 0-0-2 2")
	f.wantCounts(Finished, 8, 8)

	// A tournament that was closed by an earlier release keeps its published ranks.
	log := f.log
	log[len(log)-1] = Event{Closed: Finished}
	f.Tournament = New("t")
	for _, e := range log {
		f.apply(e)
	}
	f.wantStandings("1 1 4 4-0-0 4", "2 2 2 2-0-2 6", "3 5 2 0-0-2 4", "4 3 2 2-0-2 2", "5 4 0 0-0-2 2")
}

func TestBuchholzTreatsForfeitedRoundAsUnplayed(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss, Rounds: 2}, 4)
	f.start()
	f.end(0, match.XWon)
	// Open the second round without calling Next, so that player 3 can leave before their game against player 1 starts.
	f.apply(Event{GamesEnded: []Result{{Game: f.playing[0], Outcome: match.XWon, Reason: match.Line}}})
	f.playing = nil
	f.apply(*f.afterRound(roundReady))
	f.do(Leave{By: player(3), Player: "3"})
	f.playOut(lowerWins)
	// Player 1's tiebreak is 1 for player 2, plus their own 2 points for the forfeited round.
	// Player 4's tiebreak is 1.5 for player 3, plus 1 for player 2.
	f.wantStandings("1 1 2 2-0-0 3", "2 2 1 1-0-1 2", "3 3 1 1-0-1 1", "4 4 0 0-0-2 2.5")
}

func TestSwissAvoidsSameSideThreeRoundsInARow(t *testing.T) {
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 0))
		n := 4 + 2*r.IntN(5)
		f := newFixture(t, Settings{Format: Swiss, Rounds: n - 1, ManualRounds: true}, n)
		var everyone []int
		for i := range n {
			everyone = append(everyone, i+1)
		}
		sides, met := map[int]string{}, map[[2]int]bool{}
		canTakeSides := func(x, o int) bool {
			return !strings.HasSuffix(sides[x], "XX") && !strings.HasSuffix(sides[o], "OO")
		}
		for f.Status != Finished {
			avoidable := canPair(everyone, func(a, b int) bool {
				return !met[[2]int{a, b}] && (canTakeSides(a, b) || canTakeSides(b, a))
			})
			f.start()
			f.playOut(func(x, o int) match.Outcome {
				if avoidable && !canTakeSides(x, o) {
					t.Fatalf("seed %d: got X after sides %s and O after sides %s, want no side three times in a row",
						seed, sides[x], sides[o])
				}
				sides[x] += "X"
				sides[o] += "O"
				met[[2]int{min(x, o), max(x, o)}] = true
				// With an even seed, X always wins.
				return match.XWon + match.Outcome(seed%2)*match.Outcome(r.IntN(3))
			})
		}
	}
}

// canPair reports whether the vertices have a perfect matching. It is the brute-force oracle for the tests.
func canPair(vertices []int, adjacent func(a, b int) bool) bool {
	for i := 1; i < len(vertices); i++ {
		if adjacent(vertices[0], vertices[i]) && canPair(slices.Delete(slices.Clone(vertices), i, i+1)[1:], adjacent) {
			return true
		}
	}
	return len(vertices) == 0
}

func TestMatchingAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(5000) {
		r := rand.New(rand.NewPCG(seed, 0))
		n, density := 2+2*r.IntN(7), 0.15+0.4*r.Float64()
		edges := map[[2]int]bool{}
		var all []int
		for a := range n {
			all = append(all, a)
			for b := range a {
				edges[[2]int{a, b}] = r.Float64() < density
			}
		}
		adjacent := func(a, b int) bool { return edges[[2]int{max(a, b), min(a, b)}] }
		m := newPerfectMatching(n, adjacent)
		if (m != nil) != canPair(all, adjacent) {
			t.Fatalf("seed %d: got matching %v, want a matching: %t", seed, m, canPair(all, adjacent))
		}
		for m != nil && len(m.unfixed()) > 0 {
			unfixed := m.unfixed()
			v, choices := unfixed[0], unfixed[1:]
			r.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
			first := slices.IndexFunc(choices, func(w int) bool {
				rest := slices.DeleteFunc(slices.Clone(choices), func(u int) bool { return u == w })
				return adjacent(v, w) && canPair(rest, adjacent)
			})
			if got := m.fix(v, choices); got != choices[first] {
				t.Fatalf("seed %d: mate of %d: got %d, want %d", seed, v, got, choices[first])
			}
		}
	}
}

// BenchmarkPairLargestSwiss pairs round 50 of a Swiss tournament with 500 entrants.
func BenchmarkPairLargestSwiss(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 0))
	f := newFixture(b, Settings{Format: Swiss, Rounds: 50, ManualRounds: true}, MaxEntrants)
	for range 49 {
		f.start()
		f.playOut(func(int, int) match.Outcome { return match.XWon + match.Outcome(r.IntN(3)) })
	}
	for b.Loop() {
		if pairs, _ := f.pairSwiss(); len(pairs) != MaxEntrants/2 {
			b.Fatalf("got %d pairs, want %d", len(pairs), MaxEntrants/2)
		}
	}
}
