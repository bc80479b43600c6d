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

func TestBergerMatchesPublishedTables(t *testing.T) {
	for entrants, want := range map[int]string{
		2: "1-2",
		3: "2-3 | 1-2 | 3-1",
		4: "1-4 2-3 | 4-3 1-2 | 2-4 3-1",
		6: "1-6 2-5 3-4 | 6-4 5-3 1-2 | 2-6 3-1 4-5 | 6-5 1-4 2-3 | 3-6 4-2 5-1",
		8: "1-8 2-7 3-6 4-5 | 8-5 6-4 7-3 1-2 | 2-8 3-1 4-7 5-6 | 8-6 7-5 1-4 2-3 | " +
			"3-8 4-2 5-1 6-7 | 8-7 1-6 2-5 3-4 | 4-8 5-3 6-2 7-1",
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

func TestRoundRobinPlaysEveryPairingOnceInAnyResultOrder(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		n, s := 2+r.IntN(11), Settings{Format: RoundRobin, GamesPerPairing: 1 + r.IntN(5), Concurrency: 1 + r.IntN(4)}
		f := newFixture(t, s, n)
		f.start()
		asX, points := map[[2]int]int{}, map[string]float64{}
		for len(f.playing) > 0 {
			f.wantFullConcurrency()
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
			imbalance := 0
			for b := 1; b <= n; b++ {
				mine, theirs := asX[[2]int{a, b}], asX[[2]int{b, a}]
				imbalance += mine - theirs
				if a != b && (mine+theirs != s.GamesPerPairing || max(mine-theirs, theirs-mine) > 1) {
					t.Fatalf("seed %d: player %d against %d: got %d games as X and %d as O, want %d split evenly",
						seed, a, b, mine, theirs, s.GamesPerPairing)
				}
			}
			if max(imbalance, -imbalance) > 1 {
				t.Fatalf("seed %d: player %d: got a side imbalance of %d, want at most 1", seed, a, imbalance)
			}
		}
		replayed := New("t")
		for _, e := range f.log {
			if err := replayed.Apply(e); err != nil {
				t.Fatal(err)
			}
		}
		standings := f.Results().Standings()
		wrong := slices.ContainsFunc(standings, func(s Standing) bool { return s.Points != points[s.Player.ID] })
		if wrong || !reflect.DeepEqual(replayed.Results().Standings(), standings) {
			t.Fatalf("seed %d: got standings %v, want points %v and the same standings after a replay",
				seed, standings, points)
		}
	}
}

// wantFullConcurrency checks that no entrant exceeds the concurrency limit, and that every game that can start has.
func (f *fixture) wantFullConcurrency() {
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
			most, together := max(busy[a], busy[b]), started[[2]int{a, b}]
			couldStart := most < s.Concurrency && together < s.GamesPerPairing
			if most > s.Concurrency || couldStart {
				f.Fatalf("players %d and %d: got %d and %d games in progress and %d of %d started, want concurrency %d",
					a, b, busy[a], busy[b], together, s.GamesPerPairing, s.Concurrency)
			}
		}
	}
}

func TestSonnebornBerger(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin}, 4)
	f.start()
	// Player 1 beats 2, player 2 beats 4, player 4 beats 1, and player 3 draws every game.
	f.playOut(func(x, o int) match.Outcome {
		return map[[2]int]match.Outcome{
			{1, 2}: match.XWon, {2, 4}: match.XWon, {1, 4}: match.OWon,
			{2, 3}: match.Drawn, {4, 3}: match.Drawn, {3, 1}: match.Drawn,
		}[[2]int{x, o}]
	})
	f.wantStandings("1 1 1.5 1-1-1 2.25", "1 2 1.5 1-1-1 2.25", "1 3 1.5 0-3-0 2.25", "1 4 1.5 1-1-1 2.25")

	f = newFixture(t, Settings{Format: RoundRobin}, 4)
	f.start()
	f.playOut(func(x, o int) match.Outcome {
		if x == 1 && o == 4 {
			return match.OWon
		}
		return lowerWins(x, o)
	})
	f.wantStandings("1 1 2 2-0-1 3", "2 2 2 2-0-1 2", "3 4 1 1-0-2 2", "4 3 1 1-0-2 1")
}

func TestEachOpeningIsPlayedFromBothSides(t *testing.T) {
	a, b := []engine.Cell{{Row: 1}}, []engine.Cell{{Col: 2}}
	s := Settings{Format: RoundRobin, GamesPerPairing: 5, Concurrency: 3, Openings: [][]engine.Cell{a, b}}
	f := newFixture(t, s, 2)
	f.start()
	f.playOut(lowerWins)
	for i, game := range f.Games(GameFilter{Limit: 9}) {
		wantX, wantOpening := 1+i%2, [][]engine.Cell{a, a, b, b, a}[i]
		x, _ := f.sides(game.ID)
		if opening := f.setups[game.ID].Opening; x != wantX || !slices.Equal(opening, wantOpening) {
			t.Errorf("game %d: got player %d as X and opening %v, want %d and %v", i+1, x, opening, wantX, wantOpening)
		}
	}
	f.wantCounts(Finished, 5, 5)
}

func TestLeavingForfeitsRemainingGames(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin, GamesPerPairing: 2}, 4)
	f.start()
	f.do(Leave{By: player(4), Player: "4"})
	f.do(Leave{By: organizer, Player: "3"})
	want := map[match.ID]match.Command{
		f.playing[0]: match.Withdraw{By: &match.Player{ID: "4"}},
		f.playing[1]: match.Withdraw{By: &match.Player{ID: "3"}},
	}
	if got := f.GamesToEnd(9); !reflect.DeepEqual(got, want) {
		t.Errorf("GamesToEnd: got %v, want %v", got, want)
	}
	f.playOut(lowerWins)
	f.wantCounts(Finished, 12, 12)
	f.wantStandings("1 1 6 6-0-0 8", "2 2 4 4-0-2 0", "3 3 0 0-0-6 0", "3 4 0 0-0-6 0")
	if len(f.setups) != 4 {
		t.Errorf("got %d games created, want 4", len(f.setups))
	}
}

func TestManualRoundsWaitUntilOrganizerIsDeleted(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin, ManualRounds: true, Concurrency: 9}, 4)
	f.start()
	f.wantError(Start{By: organizer, Round: 2}, ErrRoundNotOver)
	f.playOut(lowerWins)
	f.do(Start{By: organizer, Round: 1})
	f.wantError(Start{By: organizer, Round: 3}, ErrRoundNotOver)
	f.wantCounts(Running, 2, 6)
	f.start()
	f.playOut(lowerWins)
	f.wantCounts(Running, 4, 6)
	f.do(Erase{organizer.ID})
	f.playOut(lowerWins)
	f.wantCounts(Finished, 6, 6)
}

func TestCancelKeepsFinishedResults(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin}, 4)
	f.start()
	f.do(Cancel{By: organizer})
	if commands := f.GamesToEnd(9); len(commands) != 2 || commands[f.playing[0]] != (match.Cancel{}) {
		t.Errorf("GamesToEnd: got %v, want two Cancel commands", commands)
	}
	f.wantNoChange(Leave{By: player(2), Player: "2"})
	f.do(Erase{"3"})
	f.end(0, match.XWon) // This game ended before it could be canceled.
	f.end(0, match.Canceled)
	f.wantCounts(Canceled, 1, 6)
	f.wantStandings("1 1 1 1-0-0 0", "2 2 0 0-0-0 0", "2 3 0 0-0-0 0", "2 4 0 0-0-1 0")
}
