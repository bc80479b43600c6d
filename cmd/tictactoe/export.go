package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/paths"
	"github.com/tictactoe/tictactoe/internal/record"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "export SOURCE",
		Short:   "Write games as SGF, .psq, JSON Lines, CSV or PGN",
		Long:    "Write games as SGF, .psq, JSON Lines, CSV or PGN.\n\n" + sourceHelp,
		Example: "  tictactoe export ID --output game.sgf\n  tictactoe export games.sgf --format csv\n  tictactoe export TOURNAMENT --output games.csv",
		Args:    takes(1),
	}
	var format record.Format
	var style notation.Style
	addChoice(cmd, &format, "format", "what to write (default: as --output ends, or else sgf)", record.SGF, record.PSQ, record.JSONL, record.CSV, record.PGN)
	output := addOutputFlags(cmd, "write to this `FILE` instead of standard output")
	addNotationFlag(cmd, &style)
	sources := addSourceFlags(cmd, addServerFlags(cmd), addBoardFlags(cmd), &style)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if output.name == "-" {
			output.name = ""
		}
		if byName, known := record.FormatOf(output.name); known {
			format = cmp.Or(format, byName)
		}
		if isSameFile(args[0], output.name) {
			return misuse("--output is the source itself, whose variations and comments would be lost")
		}
		if err := output.check(); err != nil {
			return err
		}
		s, err := sources.read(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		content, err := cmp.Or(format, record.SGF).Encode(s.games, style)
		if err != nil {
			return err
		}
		printNotes(s.games)
		return output.write(content)
	}
	return cmd
}

// printNotes prints the first few notes on some games, and counts the rest.
func printNotes(games []record.Game) {
	const shown = 10
	notes := 0
	for i, g := range games {
		if g.Note == "" {
			continue
		}
		notes++
		if notes <= shown {
			fmt.Fprintf(os.Stderr, "Game %d: %s\n", i+1, words.Clean(g.Note))
		}
	}
	if notes > shown {
		fmt.Fprintf(os.Stderr, "In all, %d games have such notes.\n", notes)
	}
}

func isSameFile(a, b string) bool {
	a, _ = paths.Resolve(a) // What is no path is no file either.
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
