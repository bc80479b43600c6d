package tournament

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// allPairings reads the list of pairings in pages of the given size.
func (f *fixture) allPairings(player string, pageSize int) (all []ListedPairing) {
	for filter := (PairingFilter{Player: player, Limit: pageSize}); ; {
		page := f.Pairings(filter)
		if len(page) == 0 {
			return all
		}
		all = append(all, page...)
		filter.After = page[len(page)-1].Number
	}
}

func TestPairingsShowByesForfeitsMissedRoundsAndRulings(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss, Rounds: 2, GamesPerPairing: 3, LateEntry: true, ManualRounds: true}, 3)
	f.start()
	f.do(Join{By: player(4)})
	f.end(0, match.XWon)
	f.do(Leave{By: player(2), Player: "2"})
	f.do(ruling("1", match.Canceled))
	want := []ListedPairing{
		{
			Number: 1, Round: 1, Kind: GamesPairing, Unscored: 1, Live: 1, Forfeited: 1, Rulings: 1, FirstGame: "1",
			Entrants: []PairingEntrant{{Player: "1", Points: 1}, {Player: "2", Forfeited: true}},
		},
		{Number: 2, Round: 1, Kind: Bye, Entrants: []PairingEntrant{{Player: "3", Points: 3}}},
		{Number: 3, Round: 1, Kind: MissedRound, Entrants: []PairingEntrant{{Player: "4"}}},
	}
	must.Equal(t, "the pairings", f.allPairings("", 1), want)
	must.Equal(t, "the pairings of player 4", f.allPairings("4", 1), want[2:])
	must.Equal(t, "the pairings of a stranger", f.allPairings("9", 1), nil)
}

// TestEveryRowAddsUpAfterAnyIncidents runs tournaments with random late entries, pauses, withdrawals, rulings and
// early finishes. The fixture also checks after each event that the stored progress is correct.
func TestEveryRowAddsUpAfterAnyIncidents(t *testing.T) {
	for seed := range uint64(400) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			f := newFixture(t, Settings{
				Format: Format(1 + r.IntN(2)), GamesPerPairing: 1 + r.IntN(3), Concurrency: 1 + r.IntN(2),
				ManualRounds: r.IntN(2) == 0, LateEntry: true,
			}, 2+r.IntN(6))
			f.start()
			for range 40 {
				f.randomIncident(r)
				f.wantRowsToAddUp()
			}
			for n := range f.entrants {
				f.try(resume(organizer, n+1))
			}
			for f.playOut(lowerWins); f.waiting().Round != 0; f.playOut(lowerWins) {
				f.start()
			}
			f.wantRowsToAddUp()
			f.wantCounts(Finished, len(f.games)+f.forfeited, len(f.games)+f.forfeited)
			f.wantNoRepeatedPairing()
		})
	}
}

// try runs a command if it is accepted.
func (f *fixture) try(c Command) {
	if _, err := c.Decide(f.Tournament); err == nil {
		f.do(c)
	}
}

func (f *fixture) randomIncident(r *rand.Rand) {
	n := 1 + r.IntN(len(f.entrants))
	switch roll := r.IntN(100); {
	case roll < 1:
		f.do(Finish{By: organizer})
	case roll < 4:
		f.do(Leave{By: player(n), Player: player(n).ID})
	case roll < 10:
		f.try(Join{By: player(len(f.entrants) + 1)})
	case roll < 18:
		f.try(pause(organizer, n))
	case roll < 26:
		f.try(resume(organizer, n))
	case roll < 36:
		f.try(ruling(f.games[r.IntN(len(f.games))].ID, match.Outcome(r.IntN(5))))
	case len(f.playing) > 0:
		f.end(r.IntN(len(f.playing)), match.Outcome(1+r.IntN(3)))
	case f.waiting().Round != 0:
		f.start()
	}
}

// wantRowsToAddUp checks that each entrant's pairings add up to their points, that each Swiss round appears once, and
// that the points from played games are those of the games' results and rulings.
func (f *fixture) wantRowsToAddUp() {
	f.Helper()
	for _, s := range f.scores() {
		var listed, unplayed float64
		row := f.allPairings(s.Player.ID, 3)
		for _, p := range row {
			for _, e := range p.Entrants {
				if e.Player != s.Player.ID {
					continue
				}
				listed += e.Points
				if p.Kind == Bye {
					unplayed += e.Points
				} else if !e.Forfeited {
					unplayed += float64(p.Forfeited)
				}
			}
		}
		wantLength := len(f.entrants) - 1
		if f.Setup.Settings.Format == Swiss {
			wantLength = f.round()
		}
		played := f.pointsFromGames(s.Player.ID)
		if listed != s.Points || played+unplayed != s.Points || len(row) != wantLength {
			f.Fatalf("got %+v with %v points from games, and the row %+v", s, played, row)
		}
	}
}

func (f *fixture) pointsFromGames(id string) (points float64) {
	for _, listed := range f.Games(GameFilter{Player: id, Limit: math.MaxInt}) {
		outcome := f.games[listed.Number-1].outcome()
		if outcome == match.Drawn {
			points += 0.5
		} else if winner := outcome.Winner(); winner != 0 && f.setups[listed.ID].Holder(winner).ID == id {
			points++
		}
	}
	return points
}

func (f *fixture) wantNoRepeatedPairing() {
	f.Helper()
	met := map[[2]int]bool{}
	for _, p := range f.pairings {
		pair := [2]int{min(p.entrants[0], p.entrants[1]), max(p.entrants[0], p.entrants[1])}
		if met[pair] {
			f.Errorf("entrants %v were paired twice", pair)
		}
		met[pair] = true
	}
}
