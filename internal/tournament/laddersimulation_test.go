//go:build !race

// These simulations use one goroutine and are slow under the race detector, so only "make test" runs them.

package tournament

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
)

// A league is a ladder whose entrants are all connected, and win as often as their true strengths predict.
type league struct {
	*fixture
	random *rand.Rand
	// strengths maps a player ID to a strength in Elo points.
	strengths map[string]float64
	// gameLength is the mean length of a game. ends holds the time at which each game in progress will end.
	gameLength time.Duration
	ends       map[match.ID]time.Time
}

// newLeague returns a league with the default settings. The strengths of its players are spread evenly from 1100 to
// 1900, and those of its computers from 1200 in steps of 400.
func newLeague(t *testing.T, seed uint64, players int, gameLength time.Duration, computers ...bot.Level) *league {
	l := &league{
		fixture: newLadder(t, Settings{GamesPerPairing: 2, Computers: computers}, players),
		random:  rand.New(rand.NewPCG(seed, 0)), strengths: map[string]float64{},
		gameLength: gameLength, ends: map[match.ID]time.Time{},
	}
	for n := range players {
		l.strengths[player(n+1).ID] = 1100 + 800*float64(n)/float64(players-1)
		l.connected[player(n+1).ID] = true
	}
	for i, level := range computers {
		l.strengths[match.Computer(level).ID] = 1200 + 400*float64(i)
	}
	return l
}

// play continues until player n has finished the given number of games in all.
func (l *league) play(n, games int) {
	for l.ratingOf(n).Games < games {
		next := l.NextInterval(l.now)
		for _, id := range l.playing {
			if l.ends[id].IsZero() {
				l.ends[id] = l.now.Add(time.Duration((0.5 + l.random.Float64()) * float64(l.gameLength)))
			}
			if l.ends[id].Before(next) {
				next = l.ends[id]
			}
		}
		l.now = next
		if i := slices.IndexFunc(l.playing, func(id match.ID) bool { return l.ends[id].Equal(next) }); i >= 0 {
			l.end(i, l.outcomeOf(l.setups[l.playing[i]]))
		} else {
			l.advance()
		}
	}
}

func (l *league) outcomeOf(game match.Setup) match.Outcome {
	if l.random.Float64() < 1/(1+math.Pow(10, (l.strengths[game.O.ID]-l.strengths[game.X.ID])/400)) {
		return match.XWon
	}
	return match.OWon
}

func (l *league) ratingOf(n int) DatedRating {
	return l.latestRating(len(l.Setup.Settings.Computers) + n - 1)
}

var threeComputers = []bot.Level{bot.Easy, bot.Medium, bot.Hard}

func TestImprovedBotShowsMostOfItsGainWithin100Games(t *testing.T) {
	t.Parallel()
	const runs, improved = 20, 6
	for _, computers := range [][]bot.Level{threeComputers, nil} {
		var needed, gains []int
		for seed := range uint64(runs) {
			l := newLeague(t, seed, 11, time.Second, computers...)
			// Measure the rating before the change as a mean, because a single value is off by about 50 points.
			before := 0.0
			for games := 51; games <= 100; games++ {
				l.play(improved, games)
				before += l.ratingOf(improved).Rating / 50
			}
			l.strengths[player(improved).ID] += 400
			games := 0
			for ; l.ratingOf(improved).Rating < before+300 && games <= 100; games++ {
				l.play(improved, 100+games+1)
			}
			l.play(improved, 200)
			needed, gains = append(needed, games), append(gains, int(l.ratingOf(improved).Rating-before))
		}
		slices.Sort(needed)
		slices.Sort(gains)
		t.Logf("with %d computers, 300 points took %v games, and 100 games gained %v", len(computers), needed, gains)
		if needed[runs-2] > 100 || gains[runs/4] < 300 {
			t.Error("want 300 points within 100 games in 19 runs of 20, and still after 100 games in 15 runs")
		}
	}
}

func TestComputerHoldsTheScaleWhenAWholeClassImproves(t *testing.T) {
	t.Parallel()
	const players = 9
	l := newLeague(t, 1, players, time.Second, threeComputers...)
	mean := func() (sum float64) {
		for n := range players {
			sum += l.ratingOf(n + 1).Rating
		}
		return sum / players
	}
	l.play(1, 300)
	before := mean()
	for n := range players {
		l.strengths[player(n+1).ID] += 400
	}
	l.play(1, 600)
	t.Log("the gain:", mean()-before)
	if gain := mean() - before; gain < 250 {
		t.Errorf("the class gained %.0f points, want most of 400", gain)
	}
}

func TestLadderPrefersCloseRatingsButVariesTheOpponents(t *testing.T) {
	t.Parallel()
	for _, players := range []int{4, 21} {
		// With short games, the pairing interval limits the entrants. With long games, the concurrency does.
		for _, gameLength := range []time.Duration{time.Second, 40 * time.Second} {
			t.Run(fmt.Sprint(players, " players and games of ", gameLength), func(t *testing.T) {
				l := newLeague(t, 1, players, gameLength, threeComputers...)
				l.play(1, 200)
				opponents := map[string]map[string]int{}
				gap, computerGames := 0.0, 0
				for _, game := range l.setups {
					gap += math.Abs(l.strengths[game.X.ID]-l.strengths[game.O.ID]) / float64(len(l.setups))
					if game.HasComputer() {
						computerGames++
					}
					for _, pair := range [][2]*match.Player{{game.X, game.O}, {game.O, game.X}} {
						if opponents[pair[0].ID] == nil {
							opponents[pair[0].ID] = map[string]int{}
						}
						opponents[pair[0].ID][pair[1].ID]++
					}
				}
				t.Logf("the mean gap is %.0f, and the computer plays %d of %d games", gap, computerGames, len(l.setups))
				// Random pairs of the 21 players would be 290 points apart.
				if players > 20 && (gap > 170 || computerGames > len(l.setups)/3) {
					t.Error("want a mean gap of at most 170 points, and the computer in at most a third of the games")
				}
				for n := 1; n <= players; n++ {
					games, counts := l.ratingOf(n).Games, slices.Collect(maps.Values(opponents[player(n).ID]))
					if games < 180 || len(counts) < 5 || slices.Max(counts) > games*2/5 {
						t.Errorf("player %d: got the opponents %v, want about 200 games against five or more",
							n, opponents[player(n).ID])
					}
				}
			})
		}
	}
}
