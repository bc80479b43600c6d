package words

import (
	"fmt"
	"slices"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
)

// Joined returns the message that confirms that a player has joined a tournament, and under which name. It takes the
// tournament before and after the call, to tell a new entrant from a player who is returning.
func Joined(before, t client.Tournament, playerID string) string {
	s, entered := t.Standing(playerID)
	if !entered { // The player has returned to finish a game after their entry moved.
		return Tournament(t)
	}
	text := fmt.Sprintf("%s\nYou have joined as %s.", Tournament(t), Player(s.Player))
	_, returning := before.Standing(playerID)
	moved := !returning && s.PreviousPlayerID != ""
	if moved {
		text += " Your entry has moved to this device, and keeps its results."
	}
	switch {
	case play.IsLadder(t):
		return text + ladderWelcome(t, s)
	case t.Status == client.TournamentOpen:
		return text + " Games begin when the organizer starts the tournament."
	case returning || moved || t.Over():
		return text
	case t.Settings.Format != client.Swiss:
		return text + " The tournament has already started, but you will still play " + opponents(t) + "."
	case s.HasOpponent || s.HasBye:
		return text + " The tournament has already started. Any rounds that you missed score 0."
	case !HasRoundLeft(t):
		return text + " The last round has already started, so no round is left for you to play."
	default:
		return text + " The tournament has already started, so you will be paired from the next round. " +
			"The rounds that you missed score 0."
	}
}

// HasRoundLeft reports whether a Swiss tournament plans to start another round.
func HasRoundLeft(t client.Tournament) bool {
	return t.Status == client.TournamentOpen || t.EarlyFinish == 0 && t.Round < t.Settings.Rounds
}

const entryMoved = "Your entry has moved to another device, because your entry code was used there."

// Situation returns what an entrant needs to know besides the tournament's Progress, such as why they have no game. It
// returns "" if there is nothing to add.
func Situation(t client.Tournament, playerID string) string {
	s, entered := t.Standing(playerID)
	swiss := t.Settings.Format == client.Swiss
	switch {
	case play.HasNoMoreGames(t, playerID):
		return ""
	case !entered:
		return entryMoved + " Finish your current game on this device."
	case s.GameID != "" && play.CurrentGame(t, playerID) == "":
		return "Your current game stays on the device where it started. Any later games will start here."
	case s.GameID != "":
		return ""
	case play.IsLadder(t):
		return ladderSituation(t, s)
	case t.EarlyFinish == client.FinishedBySPRT:
		return "You have no more games, because the SPRT has reached a decision."
	case t.EarlyFinish != 0:
		return "You have no more games, because the organizer is finishing the tournament early."
	case s.HasBye && byePoints(s) == 0: // The tournament is being canceled.
		return ""
	case s.HasBye && t.NextRound == 0 && !t.WaitingForPaused && !s.Paused:
		return fmt.Sprintf("You have a bye (no game) in round %d, which scores %s.",
			t.Round, Count(t.Settings.GamesPerPairing, "point"))
	case s.Paused && swiss:
		return "You are paused. You will not be paired until you resume, and each round that you miss scores 0."
	case s.Paused:
		return "You are paused. Your remaining games wait until you resume."
	case t.Status == client.TournamentOpen, t.NextRound != 0, t.WaitingForPaused: // Progress says what is awaited.
		return ""
	case s.HasOpponent || roundsOverlap(t):
		return ""
	case swiss && HasRoundLeft(t):
		return fmt.Sprintf("You are not paired in round %d, so it scores 0. You will be paired from the next round.",
			t.Round)
	case swiss:
		return fmt.Sprintf("You are not paired in round %d, so it scores 0. It is the last round.", t.Round)
	case slices.ContainsFunc(t.Standings, func(other client.Standing) bool { return other.Paused }):
		return fmt.Sprintf("You have no opponent in round %d. ", t.Round) +
			"If you still have to play a paused entrant, that game can start as soon as they resume."
	default:
		return fmt.Sprintf("You have no opponent in round %d.", t.Round)
	}
}

// Rank returns a message with the tournament's progress and a player's rank, or with the reason why the player is
// no longer taking part.
func Rank(t client.Tournament, playerID string) string {
	s, entered := t.Standing(playerID)
	switch {
	case play.EntryHasMoved(t, playerID):
		return entryMoved
	case !entered: // A player who leaves or is removed before the start is not in the standings.
		return "You are no longer in this tournament: you left, or the organizer removed you."
	case s.Removed:
		return "The organizer has removed you from this tournament."
	case s.Withdrawn:
		return "You have left this tournament."
	case t.Round == 0:
		return Progress(t)
	case play.IsLadder(t):
		return Progress(t) + " " + ladderRank(t, s)
	default:
		return fmt.Sprintf("%s You are ranked %d of %d, with a score of %s.",
			Progress(t), s.Rank, len(t.Standings), rankingScore(t, s))
	}
}
