//go:build !race

// These tests are excluded from race builds, because their searches are long.

package main

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/network"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
	"github.com/tictactoe/tictactoe/engine/bot/internal/selfplay"
)

func someGames(count int) []selfplay.Game {
	games := make([]selfplay.Game, count)
	selfplay.InParallel(count, 1, func(n int, random *rand.Rand) {
		games[n] = selfplay.Play(search.Linear(), 100, random)
	})
	return games
}

func TestTargets(t *testing.T) {
	const win = 29_990
	forced, explored := selfplay.Turn{Forced: true}, selfplay.Turn{Played: engine.Cell{Row: 1}}
	for _, tt := range []struct {
		name string
		game selfplay.Game
		want []float64
	}{
		{
			"a win reaches earlier turns through a forced move",
			selfplay.Game{Turns: []selfplay.Turn{{}, forced, {Score: win}, {Score: -win}, forced}, Won: true},
			[]float64{0.85, 0, 1, 0, 1},
		},
		{
			"a random move hides what follows it",
			selfplay.Game{Turns: []selfplay.Turn{{}, explored, {Score: win}}},
			[]float64{0.5, 0.5, 1},
		},
		{"a forced last move draws", selfplay.Game{Turns: []selfplay.Turn{forced}}, []float64{0.5}},
	} {
		near := func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
		if got := targetsOf(tt.game); !slices.EqualFunc(got, tt.want, near) {
			t.Errorf("%s: got %v, want %v", tt.name, got, tt.want)
		}
	}
}

func TestTrainingReducesBothLosses(t *testing.T) {
	games, random := someGames(20), rand.New(rand.NewPCG(1, 0))
	samples, m := samplesOfAll(games), newModel(random)
	before := newTrainer(m).learn(samples)
	fit(m, games, 60, random)
	after := newTrainer(m).learn(samples)
	if after.value > 0.5*before.value || after.policy > 0.7*before.policy {
		t.Errorf("got losses %+v after training, want far less than the %+v before it", after, before)
	}
}

// The trainer implements the network a second time, so this checks that it trains the one that plays.
func TestFloatsMatchIntegers(t *testing.T) {
	m := &model{tables: newTables()}
	trained := (*network.Parameters[int16])(network.Trained()).Groups()
	for i, group := range m.Groups() {
		for j, value := range trained[i].Values {
			group.Values[j] = float32(value) / group.One
		}
	}
	l := newTrainer(m).learners[0]
	for _, game := range someGames(12) {
		g, _ := engine.Arrange(game.Rules, game.Opening)
		p := search.NewPosition(g, search.Neural())
		for _, turn := range game.Turns {
			if example, ok := p.Example(turn.Best); ok && example.Best >= 0 && len(example.Choices) > 1 {
				score, priorities := p.Outputs()
				l.losses = losses{}
				l.learn(&sample{example, float32(logistic(float64(score) / search.Scale))})
				if difference := math.Sqrt(l.losses.value); difference > 0.01 {
					t.Fatalf("%+v: the expected scores differ by %.3f", game, difference)
				}
				for i, choice := range example.Choices {
					got, want := float32(priorities[i])/search.Scale, l.logits[choice.Cell]
					if max(got-want, want-got) > 0.15 {
						t.Fatalf("%+v: got the policy %.2f from integers, and %.2f from floats", game, got, want)
					}
				}
			}
			p.Play(turn.Played)
		}
	}
}

func TestResultDoesNotDependOnCoresOrInterruptions(t *testing.T) {
	run := func(rounds, cores int, dir string) parameters {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		m, err := schedule{rounds: rounds, games: 6, nodes: 100, dir: dir}.run()
		if err != nil {
			t.Fatal(err)
		}
		return m.parameters
	}
	dir := t.TempDir()
	first, resumed := run(1, 3, dir), run(2, 3, dir)
	if resumed == first {
		t.Error("the second round changed nothing")
	}
	if resumed != run(2, 1, t.TempDir()) {
		t.Error("a resumed run on three cores differs from an uninterrupted run on one")
	}
}
