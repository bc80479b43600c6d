package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/roster"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/names"
)

// newTournamentFlags are those of 'tournament new'.
type newTournamentFlags struct {
	server               *serverFlags
	contest              *tournamentFlags
	output               *tableFlags
	roster               string
	computers            []string
	concurrency          int
	listed, manualRounds bool
}

func tournamentNewCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new [TITLE]",
		Short: "Make a tournament, and print its link and any entry codes",
		Example: "  tictactoe tournament new 'AI 101' --roster class.csv --size 9 --win 5 --move-timeout 2s --strict --computer medium\n" +
			"  tictactoe tournament new 'Club night' --format swiss --games 1 --gomoku --clock 5m+3s --manual-rounds",
	}
	f := &newTournamentFlags{server: addPlayerFlags(cmd), contest: addTournamentFlags(cmd), output: addTableFlags(cmd, "the codes")}
	flags := cmd.Flags()
	addPathFlag(cmd, &f.roster, "roster", "let in only those in this `FILE`, each with a code; it has a name a line, or is CSV with a header")
	flags.StringSliceVar(&f.computers, "computer", nil, "enter the computer too, at each `LEVEL`: "+strings.Join(levelNames(), ", "))
	flags.IntVar(&f.concurrency, "concurrency", 1, "each entrant plays `N` games at once")
	flags.BoolVar(&f.listed, "listed", false, "show it to everyone in 'tictactoe tournament list'")
	flags.BoolVar(&f.manualRounds, "manual-rounds", false, "each round waits for 'tictactoe tournament start'")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return f.create(cmd.Context(), cmp.Or(strings.Join(args, " "), "Tournament"))
	}
	return cmd
}

func (f *newTournamentFlags) create(ctx context.Context, title string) error {
	if _, err := names.ParseTitle(title); err != nil {
		return misuse("the title is %w", err)
	}
	settings, err := f.settings(ctx)
	if err != nil {
		return err
	}
	var entrants []string
	if f.roster != "" {
		read := func(r io.Reader) ([]string, error) { return roster.Read(r, f.contest.charset.Encoding) }
		if entrants, err = readFile(ctx, f.roster, read); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, remote.Timeout)
	defer cancel()
	var t client.Tournament
	err = f.server.AsPlayer(ctx, func(c *client.Client) (err error) {
		t, err = c.CreateTournament(ctx, title, settings, entrants)
		return err
	})
	switch {
	case err != nil:
		return err
	case f.output.json:
		return printTournamentJSON(t)
	case f.output.csv:
		f.announce(os.Stderr, t)
	default:
		f.announce(os.Stdout, t)
	}
	return f.output.printCodes(t, f.server)
}

func (f *newTournamentFlags) settings(ctx context.Context) (client.TournamentSettings, error) {
	s, err := f.contest.settings(ctx)
	s.Concurrency, s.Listed, s.ManualRounds = f.concurrency, f.listed, f.manualRounds
	switch {
	case err != nil:
		return s, err
	case f.concurrency < 1 || f.concurrency > maxConcurrency:
		return s, misuse("--concurrency must be 1 to %d, not %d", maxConcurrency, f.concurrency)
	case f.output.csv && f.roster == "":
		return s, misuse("--csv prints the entry codes, and so needs --roster")
	}
	for _, name := range f.computers {
		level, err := parseLevel(name)
		if err != nil {
			return s, misuse("--computer: %w", err)
		} else if !slices.Contains(s.Computers, level) {
			s.Computers = append(s.Computers, level)
		}
	}
	return s, nil
}

// announce says where a tournament is, and what to do next.
func (f *newTournamentFlags) announce(w io.Writer, t client.Tournament) {
	where, reachable := f.server.Share(t.ID)
	where = words.Clean(where)
	var code string
	if len(t.Roster) > 0 {
		code = " --code CODE"
	}
	fmt.Fprintf(w, "%s\n\n  %s\n\n", words.Tournament(t), where)
	if !reachable {
		fmt.Fprintln(w, "Other machines can enter once the server runs with --listen :PORT --http :PORT.")
	}
	fmt.Fprintf(w, "A program enters with:  tictactoe bot --tournament %s%s -- PROGRAM\n", where, code)
	fmt.Fprintf(w, "A person enters with:   tictactoe tournament join %s%s\n", where, code)
	fmt.Fprintf(w, "You start it with:      %s\n", words.Clean(f.server.OwnCommand(t.ID, "tournament", "start")))
	if len(t.Roster) > 0 && !f.output.csv {
		fmt.Fprintln(w)
	}
}
