package tournament

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/bridge"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/localbot"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/openings"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/runner"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

type runOptions struct {
	settings   *settingsFlags
	printer    *printer
	botOptions *localbot.Options
	output     *files.Output

	db          files.Database
	http        string
	concurrency int
	// commandLine is passed on as runner.Config.Args.
	commandLine []string
}

func runCommand(streams stdio.Streams, commandLine []string) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [flags] PROGRAM...",
		Short: "Run a tournament between engines or bots on this machine, and rate them",
		Long: `Run a tournament between engines or bots on this machine, and rate them. You do not need a server.

PROGRAM is a Gomocup engine (an executable file or a command in quotes), computer:LEVEL for the built-in computer,
or client:COMMAND for a bot that uses the tictactoe API. To choose its name in the standings, write NAME=PROGRAM.
An engine that is an executable file runs in the directory that contains it.
An engine with arguments, and any client, runs in the current directory.

A client is started once, with TICTACTOE_SERVER and TICTACTOE_TOKEN set. If it exits, it loses its remaining games.
All programs run with your own permissions: there is no sandbox.

If any PROGRAM is an engine, --gomoku is the default. An illegal move loses the game unless you set --strict=no.`,
		Example: `  tictactoe tournament run --sprt 0,10 --move-time 100ms new=./new/engine old=./old/engine
  tictactoe tournament run --clock 10s+100ms --games 100 --openings openings.txt ./a ./b computer:hard
  tictactoe tournament run --db match.db --move-time 1s old=./v1/engine 'new=python3 engine.py'
  tictactoe tournament run --opening swap2 --variant exact --games 20 --move-time 1s ./a ./b
  tictactoe tournament run --games 20 'client:python3 bot.py' computer:medium`,
	}
	o := &runOptions{
		settings:    addSettingsFlags(cmd, streams),
		printer:     addPrinterFlags(cmd, streams, "the standings"),
		botOptions:  localbot.AddFlags(cmd, streams),
		commandLine: commandLine,
	}
	o.settings.rules.MinTime = match.MinLocalTime
	o.output = flags.AddOutput(cmd, streams, "at the end, write the games to this `FILE`: .sgf, .jsonl, .csv or .pgn")
	flags.AddDatabase(cmd, &o.db, "db",
		"store the games in this `FILE`, or continue the run that it contains (default: a file in your data directory)")
	flags.AddPath(cmd, &o.botOptions.LogDir, "log",
		"save each engine's input and output in this `DIR`, with one file for each game and each client")
	cmd.Flags().StringVar(&o.http, "http", "127.0.0.1:0",
		"serve a web page for spectators on `HOST:PORT`; use --http off to disable it")
	cmd.Flags().IntVar(&o.concurrency, "concurrency", max(1, runtime.GOMAXPROCS(0)/2),
		"play `N` games at once; the default is one game for every two CPU cores, or 1 with a client: program")
	cmd.Flags().Lookup("format").Usage = "the `FORMAT`: round-robin (the default), swiss, " +
		"or gauntlet, in which the first program plays each of the others"
	cmd.Flags().Lookup("json").Usage = "print the standings as JSON"
	cmd.Flags().Lookup("strict").Usage = "make an illegal move lose the game (default yes)"
	cmd.Flags().Lookup("size").Usage = "use an `N` by N board; 15 if any PROGRAM is an engine"
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), streams, args) }
	return cmd
}

func (o *runOptions) run(ctx context.Context, streams stdio.Streams, args []string) error {
	if o.settings.format == "ladder" {
		return usage.Errorf("--format ladder needs a server, because a ladder has no end: " +
			"use 'tournament new --format ladder', or leave out --format to rate these programs in a round robin")
	}
	contestants, err := runner.ParseContestants(args, streams.Err)
	if err != nil {
		return err
	}
	if err := runner.ApplyOptions(contestants, o.botOptions); err != nil {
		return err
	}
	db, err := o.db.Resolve(streams.Logger())
	if err != nil {
		return err
	}
	if err := o.validate(db); err != nil {
		return err
	}
	o.adaptToClients(contestants, streams.Err)
	settings, source, err := o.readSettings(ctx, contestants)
	if err != nil {
		return err
	}
	ctx, stop := localbot.StopOnHangup(ctx)
	defer stop()
	statisticsOut := streams.Out
	if o.printer.JSON || o.printer.csv {
		statisticsOut = streams.Err
	}
	return runner.Run(ctx, runner.Config{
		Contestants: contestants, BotOptions: *o.botOptions, Settings: settings, Openings: source,
		Concurrency: o.concurrency, DB: db, HTTP: dial.PageAddress(o.http), Output: o.output,
		Args: o.commandLine, Stderr: streams.Err, Bar: streams.NewProgress(),
		PrintStandings: o.printer.printRunStandings, StatisticsOut: statisticsOut,
	})
}

// adaptToClients changes the default concurrency if any contestant is a client, and warns about a flag that clients
// ignore.
func (o *runOptions) adaptToClients(contestants []runner.Contestant, stderr io.Writer) {
	if !slices.ContainsFunc(contestants, func(c runner.Contestant) bool { return c.Client != nil }) {
		return
	}
	// A client is one process. If it thinks about one move at a time, its clocks in other games would run meanwhile.
	if !o.settings.cmd.Flags().Changed("concurrency") {
		o.concurrency = 1
	}
	if o.botOptions.MoveTime != 0 {
		fmt.Fprintln(stderr, "--move-time does not apply to client: programs. To limit their time, use --move-timeout.")
	}
}

func (o *runOptions) validate(db string) error {
	if db != "" && filepath.Clean(db) == filepath.Clean(o.output.Name) || o.output.WouldReplace(db) {
		return usage.Errorf("--db and --output must be different files")
	}
	if format, known := record.FormatOf(o.output.Name); o.output.Name != "" && (!known || format == record.PSQ) {
		return usage.Errorf("--output must end in .sgf, .jsonl, .csv or .pgn")
	}
	if strings.Contains(db, "://") {
		return usage.Errorf(
			"--db must be a file, not a URL; to run a tournament on a server, use 'tournament new' and 'bot'")
	}
	return validateConcurrency(o.concurrency)
}

// readSettings applies the defaults of a run: strict games, and gomoku if any contestant is an engine.
func (o *runOptions) readSettings(
	ctx context.Context, contestants []runner.Contestant,
) (tournament.Settings, *openings.Source, error) {
	hasEngine := slices.ContainsFunc(contestants, func(c runner.Contestant) bool { return c.IsEngine() })
	rules := o.settings.rules
	rules.Strict = rules.Strict || !o.settings.cmd.Flags().Changed("strict")
	rules.Gomoku = rules.Gomoku || hasEngine
	settings, source, err := o.settings.read(ctx, tournament.MaxGames)
	if err == nil && hasEngine {
		err = bridge.Check(play.ToSDK(settings.Rules))
	}
	if err == nil {
		err = checkSize(settings, len(contestants))
	}
	return settings, source, err
}

func checkSize(s tournament.Settings, programs int) error {
	switch {
	case s.SPRT != nil && programs != 2:
		return usage.Errorf("--sprt compares exactly two programs, not %d", programs)
	case programs > tournament.MaxEntrants:
		return usage.Errorf("a run can have at most %d programs, not %d", tournament.MaxEntrants, programs)
	case s.GameCount(programs) > tournament.MaxGames:
		return usage.Errorf("the run would have %d games, but the limit is %d: lower --games",
			s.GameCount(programs), tournament.MaxGames)
	default:
		return nil
	}
}
