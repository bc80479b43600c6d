package tournament

import (
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/rating"
)

// The default and the limits of Settings.PairingInterval.
const (
	DefaultPairingInterval = time.Minute
	MinPairingInterval     = 100 * time.Millisecond
	MaxPairingInterval     = 24 * time.Hour
)

// ladder is the scheduler for a standing ranking, which pairs connected entrants at any time. It can run for years, so
// it keeps only a fixed amount of state for each entrant, and forgets a game when it ends.
type ladder struct{}

// A ladderEntrant is the state of an entrant in a ladder. Its fields are exported for snapshots.
type ladderEntrant struct {
	Wins   int `json:"wins,omitempty"`
	Draws  int `json:"draws,omitempty"`
	Losses int `json:"losses,omitempty"`
	// Rating is the zero value until the first rated game. RatedAt is when the latest one was recorded.
	Rating  rating.Glicko `json:"rating,omitzero"`
	RatedAt time.Time     `json:"rated_at,omitzero"`

	TimeoutsInARow    int  `json:"timeouts_in_a_row,omitempty"`
	PausedForTimeouts bool `json:"paused_for_timeouts,omitempty"`

	// PairedAt is when the entrant's latest pairing began. NextGame is that pairing's next game, if it has one.
	PairedAt time.Time   `json:"paired_at,omitzero"`
	NextGame *LadderGame `json:"next_game,omitempty"`
	// RefilledAt is the number of the interval in which the entrant will have all of their pairings available again.
	RefilledAt int64 `json:"refilled_at,omitempty"`
	// Opponents holds the indexes of the opponents in the latest pairings, most recent first.
	Opponents []int `json:"opponents,omitempty"`
	// ExtraXGames is the number of games as X minus the number of games as O.
	ExtraXGames int `json:"extra_x_games,omitempty"`
}

func (ladder) isOpenEnded() bool { return true }

func (ladder) hasRoundCount() bool { return false }

func (ladder) rounds(Settings, int) int { return 1 }

// pairingCount and computerGames return zero, because a ladder plans nothing in advance.
func (ladder) pairingCount(Settings, int) int { return 0 }

func (ladder) computerGames(Settings, int) int { return 0 }

func (ladder) expectedGames(c counts) int { return c.started }

func (ladder) pairedGames(c counts) int { return c.started }

func (ladder) remainingRounds(counts) int { return 0 }

func (ladder) pauseDelaysGames() bool { return false }

func (ladder) hasComparisons(int) bool { return false }

func (ladder) rankingScore(s Standing) float64 { return s.Ladder.Rating }

func (ladder) checkStart(*Tournament) error { return nil }

func (ladder) fixedPairs(_, _ int) [][][2]int { return nil }

func (ladder) addLateEntrant(*Tournament) {}

func (ladder) countLateEntrant(*counts) {}

// outlook is needed only before the start, because the round never ends.
func (ladder) outlook(*Tournament) outlook { return roundReady }

func (ladder) nextRound(*Tournament) Round { return Round{Number: 1} }

func (ladder) unpairedRounds(*Tournament) []unpairedRound { return nil }

func (ladder) closeEvent(status Status) *Event { return &Event{Closed: status} }

func (ladder) tieBreaks(_ *Tournament, scores []Standing) []float64 {
	return make([]float64, len(scores))
}

func (ladder) seat(_ *Tournament, games []Game) []seating {
	seatings := make([]seating, len(games))
	for i, game := range games {
		seatings[i] = seating{entrants: game.Ladder.Entrants, opening: game.Ladder.Opening}
	}
	return seatings
}

func (ladder) startGames(t *Tournament, e Event) error {
	for _, game := range e.GamesStarted {
		if game.Ladder == nil || !isPair(game.Ladder.Entrants, len(t.entrants)) {
			return errInvalidEvent
		}
		pair := game.Ladder.Entrants
		if game.Ladder.Nth == 0 {
			t.ladderPairings++
			t.beginPairing(pair[0], pair[1], e.At)
			t.beginPairing(pair[1], pair[0], e.At)
		}
		x, o := &t.entrants[pair[0]].ladder, &t.entrants[pair[1]].ladder
		x.ExtraXGames++
		o.ExtraXGames--
		x.NextGame = game.Ladder.next(t.Setup.Settings)
		o.NextGame = x.NextGame
		t.beginGame(game.ID, pair, 1)
	}
	return nil
}

// isPair reports whether pair holds the indexes of two different entrants, out of the given number.
func isPair(pair [2]int, entrants int) bool {
	return min(pair[0], pair[1]) >= 0 && max(pair[0], pair[1]) < entrants && pair[0] != pair[1]
}

// beginPairing uses up one of an entrant's pairings.
func (t *Tournament) beginPairing(entrant, opponent int, now time.Time) {
	e := &t.entrants[entrant].ladder
	e.PairedAt = now
	e.RefilledAt = max(e.RefilledAt, t.intervalAt(now)) + 1
	e.Opponents = slices.Insert(e.Opponents[:min(len(e.Opponents), rememberedOpponents-1)], 0, opponent)
}

// next returns the following game of the same pairing, or nil if g is its last game.
func (g LadderGame) next(s Settings) *LadderGame {
	if g.Nth+1 >= s.GamesPerPairing {
		return nil
	}
	return &LadderGame{Entrants: [2]int{g.Entrants[1], g.Entrants[0]}, Nth: g.Nth + 1, Opening: g.Opening + g.Nth%2}
}

// LiveGamesAfter returns the number of games that will be in progress in a ladder after e is applied, and how many of
// them the computer plays.
func (t *Tournament) LiveGamesAfter(e Event) (games, computerGames int) {
	games = len(t.live) + len(e.GamesStarted) - len(e.GamesEnded)
	for _, entrant := range t.entrants {
		if entrant.isComputer() {
			computerGames += len(entrant.live)
		}
	}
	for _, game := range e.GamesStarted {
		if t.hasComputer(game.Ladder.Entrants) {
			computerGames++
		}
	}
	for _, result := range e.GamesEnded {
		if t.hasComputer(t.live[result.Game].Entrants) {
			computerGames--
		}
	}
	return games, computerGames
}

func (t *Tournament) hasComputer(pair [2]int) bool {
	return t.entrants[pair[0]].isComputer() || t.entrants[pair[1]].isComputer()
}
