package tournament

import (
	"slices"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/rating"
)

// timeoutsBeforePause is the number of losses on time in a row after which a ladder pauses an entrant.
const timeoutsBeforePause = 3

// A LadderStanding is the part of a Standing that only a ladder has.
type LadderStanding struct {
	rating.Glicko
	Provisional, PausedForTimeouts bool
}

func (ladder) record(t *Tournament, e Event) error {
	for _, result := range e.GamesEnded {
		game, err := t.endGame(result)
		switch {
		case err != nil:
			return err
		case result.Outcome == match.Canceled:
			continue
		case result.Ratings == nil:
			return errInvalidEvent
		}
		for side, i := range result.finalSides(game.Entrants) {
			entrant := t.entrants[i]
			entrant.ladder.Rating, entrant.ladder.RatedAt = result.Ratings[side].Glicko, e.At
			entrant.countResult(scoreOfSide(result.Outcome, side), result.Reason)
		}
	}
	return nil
}

// countResult adds a game to the totals of an entrant in a ladder, and pauses the entrant after too many timeouts.
func (e *entrant) countResult(score float64, reason match.Reason) {
	switch score {
	case 1:
		e.ladder.Wins++
	case 0:
		e.ladder.Losses++
		e.lossCauses.add(reason, 1)
	default:
		e.ladder.Draws++
	}
	byDefault := []match.Reason{match.Timeout, match.IllegalMove, match.ProgramFailed, match.Withdrawal}
	switch {
	case score == 1 && slices.Contains(byDefault, reason):
		// The winner might never have moved. If this ended their run of timeouts, two entrants who have both stopped
		// answering would alternate wins forever.
	case reason != match.Timeout || e.isComputer():
		e.ladder.TimeoutsInARow = 0
	default:
		e.ladder.TimeoutsInARow++
		if e.ladder.TimeoutsInARow >= timeoutsBeforePause && !e.paused && !e.withdrawn {
			e.paused, e.ladder.PausedForTimeouts = true, true
		}
	}
}

func (ladder) addResults(t *Tournament, scores []Standing) {
	for i, e := range t.entrants {
		current := e.currentRating()
		scores[i].Wins, scores[i].Draws, scores[i].Losses = e.ladder.Wins, e.ladder.Draws, e.ladder.Losses
		scores[i].Ladder = &LadderStanding{
			Glicko: current, Provisional: current.Deviation > provisionalDeviation,
			PausedForTimeouts: e.ladder.PausedForTimeouts && !t.isEnding(),
		}
	}
}
