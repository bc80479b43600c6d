package openings

import (
	"context"
	"fmt"
	"io"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/book"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// Announce prints what the user should know before a tournament starts: the seed, and whether games are going to
// repeat, openings are left unused, or the openings are not fair. limit is the number of openings that the tournament
// can hold.
func (s *Source) Announce(ctx context.Context, w io.Writer, settings tournament.Settings, limit int) error {
	if s.Kind == Random {
		fmt.Fprintf(w, "The openings are random, with --seed %d.\n", s.Seed)
	}
	lines, err := s.warnings(ctx, settings, limit)
	for _, line := range lines {
		fmt.Fprintln(w, line)
	}
	return err
}

func (s *Source) warnings(ctx context.Context, settings tournament.Settings, limit int) (lines []string, err error) {
	wanted := (expectedGames(settings) + 1) / 2
	if settings.IsLadder() {
		wanted = settings.OpeningsNeeded()
	}
	available := len(s.List)
	switch s.Kind {
	case Fair:
		available = book.Size(s.Rules)
	case Random:
		supply, err := s.random().Survey(ctx, wanted)
		if err != nil {
			return nil, err
		}
		available = supply.Count
		if !supply.Fair {
			lines = append(lines, "These rules have no fair openings, so the opening will decide many of the games. "+
				"Each opening is played from both sides, so the result is not biased.")
		}
	case File:
		if repeats := countRepeats(s.List[:min(available, wanted, limit)]); repeats > 0 {
			lines = append(lines, fmt.Sprintf("The file repeats an earlier opening %s, "+
				"so two deterministic programs will repeat those games.", words.Count(repeats, "time")))
		}
	}

	switch used := min(available, limit); {
	case used < wanted && wanted > 1:
		lines = append(lines, s.repeatWarning(settings, used, limit))
	case s.Kind == File && wanted < available && settings.IsLadder():
		lines = append(lines, fmt.Sprintf("Only the first %d of the %d openings will be played, "+
			"because that is the limit on a server.", wanted, available))
	case s.Kind == File && wanted < available && settings.SPRT == nil:
		lines = append(lines, fmt.Sprintf("Only the first %d of the %d openings will be played; "+
			"to play more, use --games %d.", wanted, available, 2*used))
	}
	return lines, nil
}

func countRepeats(list [][]engine.Cell) int {
	distinct := map[string]bool{}
	for _, opening := range list {
		distinct[fmt.Sprint(opening)] = true
	}
	return len(list) - len(distinct)
}

// expectedGames returns the number of games in a pairing. For an SPRT, that is its mean length in the worst case.
func expectedGames(settings tournament.Settings) int {
	if settings.SPRT == nil {
		return settings.GamesPerPairing
	}
	return int(min(float64(settings.GamesPerPairing), settings.SPRT.ExpectedGames()))
}

func (s *Source) repeatWarning(settings tournament.Settings, count, limit int) string {
	line := fmt.Sprintf("With %s, two deterministic programs will repeat their games after %d games.",
		words.Count(count, "opening"), 2*count)
	switch {
	case settings.Rules.OpeningRule == engine.Swap2:
		line = "With Swap2, the players choose the openings, " +
			"so two deterministic programs will repeat the same two games. For such programs, use --opening random."
	case s.Kind == None:
		line = "Without --opening random or --openings, two deterministic programs will repeat the same two games."
	case count == 0:
		line = "These rules have no openings, so two deterministic programs will repeat the same two games."
	case count == limit:
		line += fmt.Sprintf(" A tournament on a server is limited to %d openings.", limit)
	case s.Kind == Random:
		line = fmt.Sprintf("These rules have only about %s, so two deterministic programs will repeat their games "+
			"after about %d games.", words.Count(count, "opening"), 2*count)
	default:
		line += " For more openings, use --opening random."
	}
	if settings.SPRT != nil {
		line += fmt.Sprintf(" This test can take %d games or more, and repeated games make its decision unreliable.",
			expectedGames(settings))
	}
	return line
}
