package runner

import (
	"context"
	"fmt"
	"slices"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/history"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/record"
)

// report prints the standings and writes the games. If play ended early, playErr is the cause.
func (r *run) report(ctx context.Context, playErr error) error {
	if latest, err := r.organizer().Tournament(ctx, r.tournament.ID); err == nil { // The watch may have ended early.
		r.tournament = latest
	}
	if err := r.PrintStandings(r.tournament); err != nil {
		return err
	}
	// If play ended early, do not spend time fetching the games: their clocks keep running until the server stops.
	if playErr != nil {
		return playErr
	}
	listed, err := history.ListTournament(ctx, r.organizer(), r.tournament.ID, 0)
	if err != nil {
		return err
	}
	games, err := history.FetchListed(ctx, r.organizer(), listed)
	if err != nil {
		return err
	}
	for _, warning := range warnings(games) {
		fmt.Fprintln(r.Stderr, warning)
	}
	format, wanted := record.FormatOf(r.Output.Name)
	if !wanted {
		return nil
	}
	content, err := format.Encode(games, notation.Default)
	if err != nil {
		return err
	}
	return r.Output.SaveRecords(format, content)
}

// forfeitReasons describes the losses that suggest a malfunction in a program, not weak play.
var forfeitReasons = map[match.Reason]string{
	match.Timeout: "by running out of time", match.IllegalMove: "by an illegal move",
	match.ProgramFailed: "by crashing or not answering in time", match.Resignation: "by resigning",
}

// warnings reports problems that the standings do not show: losses for one of the forfeitReasons, and repeated games.
func warnings(games []record.Game) (lines []string) {
	type forfeit struct{ loser, how string }
	losses := map[forfeit]int{}
	played := map[string]bool{}
	repeats := 0
	for _, game := range games {
		if how := forfeitReasons[game.Result.Reason]; how != "" {
			loser := map[engine.Mark]string{engine.X: game.O.Name, engine.O: game.X.Name}[game.Result.Outcome.Winner()]
			losses[forfeit{loser, how}]++
			continue
		}
		playersAndMoves := fmt.Sprint(game.X.ID, game.O.ID, game.Cells(len(game.Moves)))
		if played[playersAndMoves] {
			repeats++
		}
		played[playersAndMoves] = true
	}
	for f, count := range losses {
		lines = append(lines, fmt.Sprintf("%s lost %s %s.", words.Sanitize(f.loser), words.Count(count, "game"), f.how))
	}
	slices.Sort(lines)
	if repeats > 0 {
		lines = append(lines, fmt.Sprintf("%d of the %d games repeated an earlier game move for move, "+
			"so the Elo error margins are too narrow. Use more --openings.", repeats, len(games)))
	}
	return lines
}
