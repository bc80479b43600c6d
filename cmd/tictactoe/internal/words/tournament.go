package words

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
)

// Format returns the name of a tournament's format, such as "round robin" or "4-round Swiss".
func Format(s client.TournamentSettings) string {
	switch {
	case s.SPRT != nil:
		return "SPRT"
	case s.Format == client.Gauntlet, s.Format == client.Ladder:
		return s.Format.String()
	case s.Format != client.Swiss:
		return "round robin"
	case s.Rounds == 0: // The default number of rounds is not known until the start.
		return "Swiss"
	default:
		return fmt.Sprintf("%d-round Swiss", s.Rounds)
	}
}

// Tournament returns a one-line summary of a tournament's name, format and rules.
func Tournament(t client.Tournament) string {
	s := t.Settings
	if s.SPRT != nil {
		return fmt.Sprintf("%s: SPRT of %s against %s normalized Elo, at most %s, %s.", Sanitize(t.Name),
			hypothesis(s.SPRT.Elo0), hypothesis(s.SPRT.Elo1), Count(s.GamesPerPairing, "game"), Rules(s.Rules))
	}
	return fmt.Sprintf("%s: %s, %s per pairing, %s.",
		Sanitize(t.Name), Format(s), Count(s.GamesPerPairing, "game"), Rules(s.Rules))
}

var earlyFinishReasons = map[client.EarlyFinish]string{
	client.FinishedByOrganizer:    "the organizer ended it",
	client.FinishedNoValidPairing: "another round would repeat a pairing or bye",
	client.FinishedTooFewEntrants: "fewer than two entrants were left",
}

// Progress returns a one-line summary of a tournament's status and progress.
func Progress(t client.Tournament) string {
	switch {
	case t.Status == client.TournamentOpen:
		return entries(t)
	case t.Status == client.TournamentCancelled && t.Round == 0:
		return "Canceled before it started."
	case play.IsLadder(t):
		return ladderProgress(t)
	default:
		return roundsProgress(t)
	}
}

// roundsProgress implements Progress for a tournament that has started and is not a ladder.
func roundsProgress(t client.Tournament) string {
	played := t.FinishedGameCount - t.ForfeitedGameCount
	var forfeits string
	if t.ForfeitedGameCount > 0 {
		forfeits = " and " + Count(t.ForfeitedGameCount, "forfeit")
	}
	games := fmt.Sprintf("%d of %s", played, Count(t.GameCount, "game"))
	if t.Settings.SPRT != nil { // The total is only an upper bound.
		games = Count(played, "game")
	}
	tally := games + " played"
	if test, found := testOf(t); found {
		tally += ", LLR " + llr(test.LLR)
	}
	if t.ForfeitedGameCount > 0 {
		tally += fmt.Sprintf(", %d forfeited", t.ForfeitedGameCount)
	}
	switch {
	case t.Status == client.TournamentFinished && testOutcome(t) != "":
		return fmt.Sprintf("Finished after %s%s: %s.", Count(played, "game"), forfeits, testOutcome(t))
	case t.Status == client.TournamentFinished && earlyFinishReasons[t.EarlyFinish] != "":
		return fmt.Sprintf("Finished early after %s%s: %s.",
			Count(played, "game"), forfeits, earlyFinishReasons[t.EarlyFinish])
	case t.Status == client.TournamentFinished:
		return fmt.Sprintf("Finished after %s%s.", Count(played, "game"), forfeits)
	case t.Status == client.TournamentCancelled:
		return fmt.Sprintf("Canceled after %s%s.", games, forfeits)
	case t.EarlyFinish == client.FinishedBySPRT:
		return fmt.Sprintf("Finishing after %s%s: %s. The games in progress are the last ones.",
			Count(played, "game"), forfeits, testOutcome(t))
	case t.EarlyFinish != 0:
		return fmt.Sprintf("Finishing early: %s played%s. The games in progress are the last ones.",
			Count(played, "game"), forfeits)
	case t.WaitingForPaused:
		return fmt.Sprintf("Waiting for a paused entrant to resume: %s.", tally)
	case t.NextRound != 0 && slices.ContainsFunc(t.Standings, isPlaying):
		return fmt.Sprintf("Round %d is over, except for games that a pause delayed: %s. "+
			"The organizer can start round %d.", t.Round, tally, t.NextRound)
	case t.NextRound != 0:
		return fmt.Sprintf("Round %d is over: %s. Waiting for the organizer to start round %d.",
			t.Round, tally, t.NextRound)
	case roundsOverlap(t), t.Settings.SPRT != nil:
		return fmt.Sprintf("Running: %s.", tally)
	default:
		return fmt.Sprintf("Round %d: %s.", t.Round, tally)
	}
}

func isPlaying(s client.Standing) bool { return s.GameID != "" }

// roundsOverlap reports whether games of several rounds can be in progress, so that there is no current round.
func roundsOverlap(t client.Tournament) bool {
	format := t.Settings.Format
	return (format == client.RoundRobin || format == client.Gauntlet) && !t.Settings.ManualRounds
}

func entries(t client.Tournament) string {
	present := 0
	for _, s := range t.Standings {
		if s.Present {
			present++
		}
	}
	entered := strconv.Itoa(len(t.Standings))
	if len(t.Roster) > 0 {
		entered += " of " + strconv.Itoa(len(t.Roster)+len(t.Settings.Computers))
	}
	return fmt.Sprintf("Open for entries: %s joined, %d connected.", entered, present)
}

// LateEntry returns a sentence that says who may join after the start, or "" if nobody may.
func LateEntry(t client.Tournament) string {
	switch {
	case !t.EntriesOpen:
		return ""
	case t.HasRoster:
		return "Late entry is allowed with an entry code."
	case t.Settings.LateEntry:
		return "Late entry is allowed."
	default:
		return ""
	}
}
