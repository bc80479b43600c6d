package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
)

// These are the contract's limits on a tournament.
const (
	maxGamesPerPairing = 10_000
	maxRounds          = 50
	maxConcurrency     = 200
	maxOpenings        = 500
)

type tournamentFormat string

func (f tournamentFormat) String() string { return string(f) }

// tournamentFlags are the settings that 'tournament new' and 'tournament run' share.
type tournamentFlags struct {
	rules         *rulesFlags
	format        tournamentFormat
	games, rounds int
	openings      string
	charset       *charset
}

func addTournamentFlags(cmd *cobra.Command) *tournamentFlags {
	f := &tournamentFlags{rules: addRulesFlags(cmd), charset: addEncodingFlag(cmd)}
	f.rules.addMoveTimeout("1m, or 7d with a clock")
	addChoice(cmd, &f.format, "format", "who meets whom (default round-robin)", "round-robin", "swiss")
	cmd.Flags().IntVar(&f.games, "games", 2, "each pairing plays `N` games, swapping sides")
	cmd.Flags().IntVar(&f.rounds, "rounds", 0, "a Swiss has `N` rounds (default: log2 of the entrants)")
	addPathFlag(cmd, &f.openings, "openings", "play each opening in this `FILE` from both sides; it has a line for each, as 0,0, 1,-1, or as h8i7 with the letter for the column")
	return f
}

func (f *tournamentFlags) settings(ctx context.Context) (s client.TournamentSettings, err error) {
	if err := f.rules.check(match.MaxServerSize); err != nil {
		return s, err
	}
	s = client.TournamentSettings{Rules: play.ToSDK(f.rules.Rules), Format: client.RoundRobin, GamesPerPairing: f.games, Rounds: f.rounds}
	if f.format == "swiss" {
		s.Format = client.Swiss
	}
	switch {
	case f.games < 1 || f.games > maxGamesPerPairing:
		return s, misuse("--games must be 1 to %d, not %d", maxGamesPerPairing, f.games)
	case f.rules.given("rounds") && s.Format != client.Swiss:
		return s, misuse("--rounds needs --format swiss; for a longer round robin, give --games")
	case f.rules.given("rounds") && (f.rounds < 1 || f.rounds > maxRounds):
		return s, misuse("--rounds must be 1 to %d, not %d", maxRounds, f.rounds)
	case f.openings != "" && s.Rules.FairOpening:
		return s, misuse("give --openings or --opening fair, not both")
	case f.openings != "":
		s.Openings, err = readFile(ctx, f.openings, func(r io.Reader) ([][]engine.Cell, error) {
			return record.ReadOpenings(r, f.rules.Rules, f.charset.Encoding)
		})
	}
	if errors.Is(err, fs.ErrNotExist) && strings.EqualFold(f.openings, "fair") {
		return s, misuse("--openings takes a file; for the built-in ones, give --opening fair")
	} else if err != nil {
		return s, err
	}
	f.rules.warn()
	if !s.Rules.FairOpening {
		s.Openings = openingsFor(s.GamesPerPairing, s.Openings)
	}
	return s, nil
}

// openingsFor returns as many openings as a pairing's games will use, and warns if those are too few.
func openingsFor(games int, openings [][]engine.Cell) [][]engine.Cell {
	wanted := (games + 1) / 2
	used := openings[:min(len(openings), wanted, maxOpenings)]
	switch {
	case len(used) == 0 && games > 2:
		fmt.Fprintln(os.Stderr, "Without --opening fair or --openings, two programs that always play alike will repeat the same two games.")
	case len(used) > 0 && len(used) < wanted:
		fmt.Fprintf(os.Stderr, "With %s, two programs that always play alike will repeat their games after %d.\n", words.Count(len(used), "opening"), 2*len(used))
	case len(used) < len(openings):
		fmt.Fprintf(os.Stderr, "Only the first %d of the %d openings will be played; --games %d plays more.\n", len(used), len(openings), 2*min(len(openings), maxOpenings))
	}
	return used
}
