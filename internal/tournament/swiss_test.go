package tournament

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/match"
)

func TestASwissHasNoRepeatNoSecondByeAndEvenSides(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		n, rounds := 2+r.IntN(40), 0
		if seed%3 == 0 { // These run until hardly a pairing is left.
			n, rounds = 2+r.IntN(12), 50
		}
		f := newFixture(t, Settings{Format: Swiss, Rounds: rounds}, n)
		f.start()
		met, lean := map[[2]int]bool{}, map[int]int{}
		f.playOut(func(x, o int) match.Outcome {
			if met[[2]int{min(x, o), max(x, o)}] {
				t.Fatalf("seed %d: %d and %d meet again", seed, x, o)
			}
			met[[2]int{min(x, o), max(x, o)}] = true
			lean[x]++
			lean[o]--
			if rounds == 0 && (lean[x] > maxLean || lean[o] < -maxLean) {
				t.Fatalf("seed %d: the sides lean by %v", seed, lean)
			}
			return match.XWon + match.Outcome(r.IntN(3))
		})
		s := f.Summary()
		f.wantCounts(Finished, s.Round*(n/2), s.Round*(n/2))
		if rounds == 0 && (1<<s.Round < n || 1<<s.Round >= 2*n) || rounds != 0 && s.Round < n/2 {
			t.Fatalf("seed %d: %d entrants played %d rounds", seed, n, s.Round)
		}
		for _, standing := range f.Tally().Standings() {
			byes := s.Round - standing.Wins - standing.Draws - standing.Losses
			if byes > 1 || standing.Points != float64(standing.Wins+byes)+float64(standing.Draws)/2 {
				t.Fatalf("seed %d: after %d rounds, %+v", seed, s.Round, standing)
			}
		}
	}
}

func TestASwissPairsLikeScores(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss, GamesPerPairing: 2}, 64)
	f.start()
	wins := map[int]int{}
	f.playOut(func(x, o int) match.Outcome {
		if f.round() <= 4 && wins[x]/2 != wins[o]/2 { // Later, those with like scores may all have met.
			t.Fatalf("%d with %d wins meets %d with %d", x, wins[x], o, wins[o])
		}
		wins[min(x, o)]++
		return lowerWins(x, o)
	})
	if wins[1] != 12 {
		t.Errorf("the best won %d games", wins[1])
	}
}

func TestAByeIsCalledOffWithItsRound(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss}, 3)
	f.start()
	f.end(0, match.XWon)
	f.do(Cancel{By: organizer})
	f.end(0, match.Cancelled)
	f.wantTable("1 3 1 0-0-0 1", "2 1 1 1-0-0 0", "3 2 0 0-0-1 1")
}

func TestAForfeitInAnEarlierRoundStands(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss, GamesPerPairing: 2}, 4)
	f.start()
	f.do(Leave{By: player(2), Player: "2"})
	for f.round() == 1 {
		f.end(0, lowerWins(f.sides(f.playing[0])))
	}
	f.do(Leave{By: player(1), Player: "1"})
	if first := f.scores()[0]; first.Wins != 2 || first.Losses != 1 {
		t.Errorf("got %+v", first)
	}
}

func TestByesBuchholzAndLeavingInASwiss(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss, Rounds: 2, GamesPerPairing: 2, ManualRounds: true}, 5)
	f.wantCounts(Open, 0, 8)
	f.start()
	f.playOut(lowerWins)
	f.wantTable("1 5 2 0-0-0 2", "2 1 2 2-0-0 0", "2 3 2 2-0-0 0", "4 2 0 0-0-2 2", "4 4 0 0-0-2 2")
	f.do(Leave{By: player(4), Player: "4"})
	f.start()
	f.playOut(lowerWins)
	// Player 5 adds their own 2 points for the bye, and player 3 a drawn pairing for the round that player 4 missed.
	f.wantTable("1 1 4 4-0-0 4", "2 2 2 2-0-2 6", "2 5 2 0-0-2 6", "4 3 2 2-0-2 3", "5 4 0 0-0-2 2")
	f.wantCounts(Finished, 8, 8)

	// A tournament that an earlier release closed keeps the ranks that it published.
	log := f.log
	log[len(log)-1] = Event{Closed: Finished}
	f.Tournament = New("t")
	for _, e := range log {
		f.apply(e)
	}
	f.wantTable("1 1 4 4-0-0 4", "2 2 2 2-0-2 6", "3 5 2 0-0-2 4", "4 3 2 2-0-2 2", "5 4 0 0-0-2 2")
}

func TestAForfeitedRoundIsUnplayedInBuchholz(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss, Rounds: 2}, 4)
	f.start()
	f.end(0, match.XWon)
	// The second round is opened by hand, so that player 3 can leave before their game against player 1 starts.
	f.apply(Event{GamesEnded: []Result{{f.playing[0], match.XWon}}})
	f.playing = nil
	f.apply(*f.afterRound())
	f.do(Leave{By: player(3), Player: "3"})
	f.playOut(lowerWins)
	// Player 1 has 1 for player 2 and their own 2. Player 4 has 1½ for player 3, and 1 for player 2.
	f.wantTable("1 1 2 2-0-0 3", "2 2 1 1-0-1 2", "3 3 1 1-0-1 1", "4 4 0 0-0-2 2.5")
}

func TestNobodyHasASideThreeRoundsInARowIfThatCanBeAvoided(t *testing.T) {
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 0))
		n := 4 + 2*r.IntN(5)
		f := newFixture(t, Settings{Format: Swiss, Rounds: n - 1, ManualRounds: true}, n)
		var everyone []int
		for i := range n {
			everyone = append(everyone, i+1)
		}
		sides, met := map[int]string{}, map[[2]int]bool{}
		mayTakeSides := func(x, o int) bool {
			return !strings.HasSuffix(sides[x], "XX") && !strings.HasSuffix(sides[o], "OO")
		}
		for f.Status != Finished {
			avoidable := canPair(everyone, func(a, b int) bool {
				return !met[[2]int{a, b}] && (mayTakeSides(a, b) || mayTakeSides(b, a))
			})
			f.start()
			f.playOut(func(x, o int) match.Outcome {
				if avoidable && !mayTakeSides(x, o) {
					t.Fatalf("seed %d: X has had the sides %s, and O %s", seed, sides[x], sides[o])
				}
				sides[x] += "X"
				sides[o] += "O"
				met[[2]int{min(x, o), max(x, o)}] = true
				return match.XWon + match.Outcome(seed%2)*match.Outcome(r.IntN(3)) // In half of the fields X always wins.
			})
		}
	}
}

// canPair is the oracle: it tries every way to pair some vertices.
func canPair(vertices []int, joined func(a, b int) bool) bool {
	for i := 1; i < len(vertices); i++ {
		if joined(vertices[0], vertices[i]) && canPair(slices.Delete(slices.Clone(vertices), i, i+1)[1:], joined) {
			return true
		}
	}
	return len(vertices) == 0
}

func TestTheMatchingAgreesWithTryingEveryWay(t *testing.T) {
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
		joined := func(a, b int) bool { return edges[[2]int{max(a, b), min(a, b)}] }
		m := newPerfectMatching(n, joined)
		if (m != nil) != canPair(all, joined) {
			t.Fatalf("seed %d: the matching is %v", seed, m)
		}
		for m != nil && len(m.open()) > 0 {
			open := m.open()
			v, choices := open[0], open[1:]
			r.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
			first := slices.IndexFunc(choices, func(w int) bool {
				return joined(v, w) && canPair(slices.DeleteFunc(slices.Clone(choices), func(u int) bool { return u == w }), joined)
			})
			if got := m.fix(v, choices); got != choices[first] {
				t.Fatalf("seed %d: %d got %d, not %d", seed, v, got, choices[first])
			}
		}
	}
}

// BenchmarkTheLastRoundOfTheLargestSwiss pairs round 50 of 500 entrants.
func BenchmarkTheLastRoundOfTheLargestSwiss(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 0))
	f := newFixture(b, Settings{Format: Swiss, Rounds: 50, ManualRounds: true}, MaxEntrants)
	for range 49 {
		f.start()
		f.playOut(func(int, int) match.Outcome { return match.XWon + match.Outcome(r.IntN(3)) })
	}
	for b.Loop() {
		if pairs, _ := f.pairSwiss(); len(pairs) != MaxEntrants/2 {
			b.Fatalf("%d pairs", len(pairs))
		}
	}
}
