package game

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/record"
)

func exportCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export SOURCE",
		Short: "Export games as SGF, .psq, JSON Lines, CSV or PGN",
		Long:  "Export games as SGF, .psq, JSON Lines, CSV or PGN.\n\n" + sourceHelp,
		Example: `  tictactoe export ID --output game.sgf
  tictactoe export games.sgf --format csv
  tictactoe export TOURNAMENT --output games.csv`,
		Args: flags.ExactArgs(1),
	}
	r := remote.AddServerFlags(cmd, streams)
	d := &display.Display{Streams: streams}
	flags.AddNotation(cmd, &d.Notation)
	sources := addSourceFlags(cmd, r, d, flags.AddBoard(cmd))
	output := flags.AddOutput(cmd, streams, "write to this `FILE` instead of standard output")
	var format record.Format
	flags.AddChoice(cmd, &format, "format", "the output format (default: the extension of --output, or sgf)",
		record.SGF, record.PSQ, record.JSONL, record.CSV, record.PGN)
	cmd.RunE = r.RunE(func(ctx context.Context, args []string) error {
		if output.Name == "-" {
			output.Name = ""
		}
		if byExtension, known := record.FormatOf(output.Name); known {
			format = cmp.Or(format, byExtension)
		}
		if output.WouldReplace(args[0]) {
			return usage.Errorf("--output must not be the source file: its variations and comments would be lost")
		}
		if err := output.Check(); err != nil {
			return err
		}
		s, err := sources.read(ctx, args[0])
		if err != nil {
			return err
		}
		content, err := cmp.Or(format, record.SGF).Encode(s.games, d.Notation.FileStyle())
		if err != nil {
			return err
		}
		printNotes(streams.Err, s.games, sources.firstNumber())
		return output.SaveRecords(format, content)
	})
	return cmd
}

// printNotes prints the notes of the first few games that have one. If there are more, it also prints the total.
func printNotes(w io.Writer, games []record.Game, firstNumber int) {
	const maxShown = 10
	notes := 0
	for i, game := range games {
		if game.Note == "" {
			continue
		}
		notes++
		if notes <= maxShown {
			fmt.Fprintf(w, "Game %d: %s\n", firstNumber+i, words.Sanitize(game.Note))
		}
	}
	if notes > maxShown {
		fmt.Fprintf(w, "In total, %d games have notes.\n", notes)
	}
}
