package main

import (
	"context"
	"log/slog"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/bridge"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/internal/record"
)

// runFlags are those of 'tournament run'.
type runFlags struct {
	contest  *tournamentFlags
	thinking thinkingFlags
	table    *tableFlags
	output   *outputFile
	db, http string
	// concurrency is how many games are played at once. Each has two engines.
	concurrency int
}

func tournamentRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [flags] PROGRAM...",
		Short: "Play Gomocup engines against each other on this machine, and rate them",
		Long: `Play Gomocup engines against each other on this machine, and rate them. It needs no server.
A PROGRAM is a file, a command in quotes, or computer:LEVEL for our own. NAME=PROGRAM names it.
A file runs in its own directory, and a command with arguments in yours.
With a program among them the default is --gomoku. Games are strict unless you give --strict=no.`,
		Example: "  tictactoe tournament run --clock 10s+100ms --games 100 --openings openings.txt ./a ./b computer:hard\n" +
			"  tictactoe tournament run --db match.db --move-time 1s old=./v1/engine 'new=python3 engine.py'",
	}
	f := &runFlags{contest: addTournamentFlags(cmd), table: addTableFlags(cmd, "the table")}
	f.thinking.add(cmd)
	db := addDatabaseFlag(cmd, "db",
		"keep the games in this `FILE`, or resume the run that it holds (default: a temporary file)")
	f.output = addOutputFlags(cmd, "at the end, write the games to this `FILE`: .sgf, .jsonl, .csv or .pgn")
	cmd.Flags().StringVar(&f.http, "http", "127.0.0.1:0", "the `HOST:PORT` of the page on which to watch, or off")
	cmd.Flags().IntVar(&f.concurrency, "concurrency", max(1, runtime.GOMAXPROCS(0)/2), "play `N` games at once, each with two engines")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		contestants, err := readContestants(args)
		if err != nil {
			return err
		}
		if f.db, err = db.resolve(slog.Default()); err != nil {
			return err
		}
		settings, err := f.settings(cmd.Context(), contestants)
		if err != nil {
			return err
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGHUP) // A terminal that closes must leave no engine behind.
		defer stop()
		return (&localRun{flags: f, contestants: contestants, settings: settings, bar: newProgress()}).run(ctx)
	}
	return cmd
}

// settings also checks the flags that only a run has.
func (f *runFlags) settings(ctx context.Context, contestants []contestant) (s client.TournamentSettings, err error) {
	rules := f.contest.rules
	rules.Strict = rules.Strict || !rules.given("strict")
	hasProgram := false
	for _, c := range contestants {
		hasProgram = hasProgram || c.thinker.level == 0
	}
	rules.gomoku = rules.gomoku || hasProgram
	f.http = remote.ExpandPort(f.http)
	if strings.EqualFold(f.http, "off") {
		f.http = ""
	}
	format, known := record.FormatOf(f.output.name)
	switch {
	case f.concurrency < 1 || f.concurrency > maxConcurrency:
		return s, misuse("--concurrency must be 1 to %d, not %d", maxConcurrency, f.concurrency)
	case f.output.name != "" && (!known || format == record.PSQ):
		return s, misuse("--output must end in .sgf, .jsonl, .csv or .pgn")
	case strings.Contains(f.db, "://"):
		return s, misuse("--db is a file here; to hold a tournament on a server's database, use 'tournament new' and 'bot'")
	}
	if s, err = f.contest.settings(ctx); err == nil && hasProgram {
		err = bridge.Check(s.Rules)
	}
	s.Concurrency = maxConcurrency // The server's own limit is the one that counts, and may differ when it resumes.
	return s, err
}
