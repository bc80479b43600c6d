package words

import (
	"fmt"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
)

// ladderProgress implements Progress for a ladder that has started. It gives no total, because a ladder has none.
func ladderProgress(t client.Tournament) string {
	games := thousands(t.FinishedGameCount) + " games"
	if t.FinishedGameCount == 1 {
		games = "1 game"
	}
	tally := fmt.Sprintf("%s played, %s in progress", games, thousands(t.GameCount-t.FinishedGameCount))
	switch {
	case t.Status == client.TournamentFinished:
		return fmt.Sprintf("Finished after %s.", games)
	case t.Status == client.TournamentCancelled:
		return fmt.Sprintf("Canceled after %s.", games)
	case t.EarlyFinish != 0:
		return fmt.Sprintf("Finishing: %s. No more games will start.", tally)
	default:
		return fmt.Sprintf("Running: %s.", tally)
	}
}

// ladderWelcome returns the sentence that follows "You have joined", with a leading space, or "".
func ladderWelcome(t client.Tournament, s client.Standing) string {
	switch {
	case t.Status == client.TournamentOpen:
		return " Games begin when the organizer starts the ladder."
	case s.Wins+s.Draws+s.Losses == 0:
		return ""
	default:
		return " " + ladderRank(t, s)
	}
}

// ladderRank returns a sentence with the user's rating and rank.
func ladderRank(t client.Tournament, s client.Standing) string {
	return fmt.Sprintf("Your rating is %s, and you are ranked %d of %d.",
		ratingInSentence(s), s.Rank, len(t.Standings))
}

// NewRating is like ladderRank, but also gives the change from an earlier rating.
func NewRating(t client.Tournament, s client.Standing, earlier float64) string {
	change := wholeRating(s.Rating) - wholeRating(earlier)
	if change == 0 {
		return ladderRank(t, s)
	}
	direction := "up"
	if change < 0 {
		direction, change = "down", -change
	}
	return fmt.Sprintf("Your rating went %s %d to %s, and you are ranked %d of %d.",
		direction, change, ratingInSentence(s), s.Rank, len(t.Standings))
}

// ratingInSentence spells out the mark of a provisional rating, because "?" would be read as punctuation.
func ratingInSentence(s client.Standing) string {
	if s.Provisional {
		return Rating(s.Rating) + " (provisional)"
	}
	return Rating(s.Rating)
}

func ladderSituation(t client.Tournament, s client.Standing) string {
	switch {
	case t.EarlyFinish != 0:
		return "You have no more games, because the organizer is finishing the ladder."
	case s.PausedForTimeouts:
		return "You are paused, because you lost 3 games in a row on time. You will not be paired until you resume."
	case s.Paused:
		return "You are paused. You will not be paired until you resume."
	default:
		return ""
	}
}

// AwaitingOpponent returns what a person needs to know while they are ready for a game in a running ladder. At other
// times it returns nil.
func AwaitingOpponent(t client.Tournament, playerID string) []string {
	s, _ := t.Standing(playerID)
	if t.Status != client.TournamentRunning || t.EarlyFinish != 0 || s.Paused || play.HasNoMoreGames(t, playerID) {
		return nil
	}
	for _, other := range t.Standings {
		if other.Player.ID != playerID && other.Present && !other.Paused && !other.Withdrawn {
			return []string{"You are ready, and waiting to be paired. To stop, press Ctrl-C.", PairingLimit(t.Settings)}
		}
	}
	return []string{"You are ready, but nobody else is. Keep waiting, or press Ctrl-C to stop."}
}

// PairingLimit returns a sentence that explains a ladder's pairing interval.
func PairingLimit(s client.TournamentSettings) string {
	return fmt.Sprintf("Each entrant is paired at most once every %s, and can save up ten pairings while away.",
		Duration(s.PairingInterval))
}
