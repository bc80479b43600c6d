package tournament

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
)

func TestThePublishedBergerTables(t *testing.T) {
	for entrants, want := range map[int]string{
		2: "1-2",
		3: "2-3 | 1-2 | 3-1",
		4: "1-4 2-3 | 4-3 1-2 | 2-4 3-1",
		6: "1-6 2-5 3-4 | 6-4 5-3 1-2 | 2-6 3-1 4-5 | 6-5 1-4 2-3 | 3-6 4-2 5-1",
		8: "1-8 2-7 3-6 4-5 | 8-5 6-4 7-3 1-2 | 2-8 3-1 4-7 5-6 | 8-6 7-5 1-4 2-3 | 3-8 4-2 5-1 6-7 | 8-7 1-6 2-5 3-4 | 4-8 5-3 6-2 7-1",
	} {
		var got []string
		for _, pairs := range berger(entrants) {
			for _, pair := range pairs {
				got = append(got, fmt.Sprintf("%d-%d", pair[0]+1, pair[1]+1))
			}
			got = append(got, "|")
		}
		if got := strings.Join(got[:len(got)-1], " "); got != want {
			t.Errorf("%d entrants: got %s, want %s", entrants, got, want)
		}
	}
}

func TestEveryPairingIsPlayedOnceWhateverEndsFirst(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		n, s := 2+r.IntN(11), Settings{Format: RoundRobin, GamesPerPairing: 1 + r.IntN(5), Concurrency: 1 + r.IntN(4)}
		f := newFixture(t, s, n)
		f.start()
		asX, points := map[[2]int]int{}, map[string]float64{}
		for len(f.playing) > 0 {
			f.wantNobodyWaitingOrOverworked()
			i, outcome := r.IntN(len(f.playing)), match.XWon+match.Outcome(r.IntN(3))
			x, o := f.sides(f.playing[i])
			share := map[match.Outcome]float64{match.XWon: 1, match.Drawn: 0.5}[outcome]
			asX[[2]int{x, o}]++
			points[player(x).ID] += share
			points[player(o).ID] += 1 - share
			f.end(i, outcome)
		}
		total := n * (n - 1) / 2 * s.GamesPerPairing
		f.wantCounts(Finished, total, total)
		for a := 1; a <= n; a++ {
			lean := 0
			for b := 1; b <= n; b++ {
				mine, theirs := asX[[2]int{a, b}], asX[[2]int{b, a}]
				if lean += mine - theirs; a != b && (mine+theirs != s.GamesPerPairing || max(mine-theirs, theirs-mine) > 1) {
					t.Fatalf("seed %d: %d was X %d times against %d, and O %d times", seed, a, mine, b, theirs)
				}
			}
			if max(lean, -lean) > 1 {
				t.Fatalf("seed %d: %d was X %d more times than O", seed, a, lean)
			}
		}
		replayed := New("t")
		for _, e := range f.log {
			if err := replayed.Apply(e); err != nil {
				t.Fatal(err)
			}
		}
		standings := f.Tally().Standings()
		wrong := slices.ContainsFunc(standings, func(s Standing) bool { return s.Points != points[s.Player.ID] })
		if wrong || !reflect.DeepEqual(replayed.Tally().Standings(), standings) {
			t.Fatalf("seed %d: the games give %v, and the standings are %v", seed, points, standings)
		}
	}
}

func (f *fixture) wantNobodyWaitingOrOverworked() {
	f.Helper()
	busy, started := map[int]int{}, map[[2]int]int{}
	for id := range f.setups {
		x, o := f.sides(id)
		started[[2]int{min(x, o), max(x, o)}]++
		if slices.Contains(f.playing, id) {
			busy[x]++
			busy[o]++
		}
	}
	s := f.Setup.Settings
	for a := 1; a <= len(f.entrants); a++ {
		for b := a + 1; b <= len(f.entrants); b++ {
			if most := max(busy[a], busy[b]); most > s.Concurrency || most < s.Concurrency && started[[2]int{a, b}] < s.GamesPerPairing {
				f.Fatalf("%d and %d are in %d and %d games, and have started %d together", a, b, busy[a], busy[b], started[[2]int{a, b}])
			}
		}
	}
}

func TestSonnebornBerger(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin}, 4)
	f.start()
	// 1 beats 2 and loses to 4; 2 beats 4; 3 draws with all.
	f.playOut(func(x, o int) match.Outcome {
		return map[[2]int]match.Outcome{{1, 4}: match.OWon, {2, 3}: match.Drawn, {4, 3}: match.Drawn, {1, 2}: match.XWon, {2, 4}: match.XWon, {3, 1}: match.Drawn}[[2]int{x, o}]
	})
	f.wantTable("1 1 1.5 1-1-1 2.25", "1 2 1.5 1-1-1 2.25", "1 3 1.5 0-3-0 2.25", "1 4 1.5 1-1-1 2.25")

	f = newFixture(t, Settings{Format: RoundRobin}, 4)
	f.start()
	f.playOut(func(x, o int) match.Outcome {
		if x == 1 && o == 4 {
			return match.OWon
		}
		return lowerWins(x, o)
	})
	f.wantTable("1 1 2 2-0-1 3", "2 2 2 2-0-1 2", "3 4 1 1-0-2 2", "4 3 1 1-0-2 1")
}

func TestEachTwoGamesShareAnOpening(t *testing.T) {
	a, b := []engine.Cell{{Row: 1}}, []engine.Cell{{Col: 2}}
	f := newFixture(t, Settings{Format: RoundRobin, GamesPerPairing: 5, Concurrency: 3, Openings: [][]engine.Cell{a, b}}, 2)
	f.start()
	f.playOut(lowerWins)
	for i, game := range f.Games(GameFilter{Limit: 9}) {
		if x, _ := f.sides(game.ID); x != 1+i%2 || !slices.Equal(f.setups[game.ID].Opening, [][]engine.Cell{a, a, b, b, a}[i]) {
			t.Errorf("game %d is %+v", i+1, f.setups[game.ID])
		}
	}
	f.wantCounts(Finished, 5, 5)
}

func TestThoseWhoLeaveForfeit(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin, GamesPerPairing: 2}, 4)
	f.start()
	f.do(Leave{By: player(4), Player: "4"})
	f.do(Leave{By: organizer, Player: "3"})
	want := map[match.ID]match.Command{f.playing[0]: match.Withdraw{By: &match.Player{ID: "4"}}, f.playing[1]: match.Withdraw{By: &match.Player{ID: "3"}}}
	if got := f.GamesToEnd(9); !reflect.DeepEqual(got, want) {
		t.Errorf("the orders are %v", got)
	}
	f.playOut(lowerWins)
	f.wantCounts(Finished, 12, 12)
	f.wantTable("1 1 6 6-0-0 8", "2 2 4 4-0-2 0", "3 3 0 0-0-6 0", "3 4 0 0-0-6 0")
	if len(f.setups) != 4 {
		t.Errorf("%d games were made", len(f.setups))
	}
}

func TestManualRoundsWaitUntilTheOrganizerIsGone(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin, ManualRounds: true, Concurrency: 9}, 4)
	f.start()
	f.wantRefusal(Start{By: organizer, Round: 2}, ErrRoundNotOver)
	f.playOut(lowerWins)
	f.do(Start{By: organizer, Round: 1})
	f.wantRefusal(Start{By: organizer, Round: 3}, ErrRoundNotOver)
	f.wantCounts(Running, 2, 6)
	f.start()
	f.playOut(lowerWins)
	f.wantCounts(Running, 4, 6)
	f.do(Erase{organizer.ID})
	f.playOut(lowerWins)
	f.wantCounts(Finished, 6, 6)
}

func TestCancellingKeepsTheResultsSoFar(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin}, 4)
	f.start()
	f.do(Cancel{By: organizer})
	if orders := f.GamesToEnd(9); len(orders) != 2 || orders[f.playing[0]] != (match.CallOff{}) {
		t.Errorf("the orders are %v", orders)
	}
	f.wantNoChange(Leave{By: player(2), Player: "2"})
	f.do(Erase{"3"})
	f.end(0, match.XWon) // It had ended before it could be called off.
	f.end(0, match.Cancelled)
	f.wantCounts(Cancelled, 1, 6)
	f.wantTable("1 1 1 1-0-0 0", "2 2 0 0-0-0 0", "2 3 0 0-0-0 0", "2 4 0 0-0-1 0")
}
