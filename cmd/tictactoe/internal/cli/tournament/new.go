package tournament

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/openings"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

type newOptions struct {
	remote   *remote.Remote
	settings *settingsFlags
	printer  *printer
	roster   *rosterFlags

	computers                       []string
	concurrency                     int
	pairingInterval                 time.Duration
	listed, manualRounds, lateEntry bool
}

func newCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new [TITLE]",
		Short: "Create a tournament, and print its link and any entry codes",
		Example: "  tictactoe tournament new 'AI 101' --roster class.csv --size 9 --win 5 --move-timeout 2s " +
			"--strict --computer medium\n" +
			"  tictactoe tournament new 'Club night' --format swiss --games 1 --gomoku --clock 5m+3s " +
			"--manual-rounds\n" +
			"  tictactoe tournament new Practice --format ladder --gomoku --opening random --computer easy,medium",
	}
	o := &newOptions{
		remote:   remote.AddPlayerFlags(cmd, streams),
		settings: addSettingsFlags(cmd, streams),
		printer:  addPrinterFlags(cmd, streams, "the entry codes"),
		roster:   addRosterFlags(cmd, streams),
	}
	cmd.Flags().StringSliceVar(&o.computers, "computer", nil,
		"add the computer as an entrant at this `LEVEL`, or at several separated by commas: "+
			strings.Join(flags.LevelNames(), ", "))
	cmd.Flags().IntVar(&o.concurrency, "concurrency", 1, "let each entrant play up to `N` games at once")
	cmd.Flags().BoolVar(&o.listed, "listed", false, "show the tournament to everyone in 'tictactoe tournament list'")
	cmd.Flags().BoolVar(&o.manualRounds, "manual-rounds", false,
		"start each round only when you run 'tictactoe tournament start'")
	cmd.Flags().BoolVar(&o.lateEntry, "late-entry", false,
		"let anyone join after the start; an entrant on a roster can always do that")
	flags.AddDuration(cmd, &o.pairingInterval, "pairing-interval",
		"in a ladder, pair each entrant once in this `DURATION`, with up to ten pairings saved up "+
			"(default "+words.Duration(tournament.DefaultPairingInterval)+")")
	cmd.RunE = o.remote.RunE(o.run)
	return cmd
}

func (o *newOptions) run(ctx context.Context, args []string) error {
	title := cmp.Or(strings.Join(args, " "), "Tournament")
	if _, err := names.ParseTitle(title); err != nil {
		return usage.Errorf("cannot use this title: %w", err)
	}
	if err := o.validateLadderFlags(); err != nil {
		return err
	}
	given, source, err := o.settings.read(ctx, tournament.DefaultSPRTGames(len(o.computers) > 0))
	if err != nil {
		return err
	}
	settings, err := o.completeSettings(given)
	if err != nil {
		return err
	}
	places, err := o.roster.read(ctx, o.settings.encoding)
	if err != nil {
		return err
	}
	// This step can take several seconds, so it comes after all the checks.
	if settings.Openings, err = chooseOpenings(ctx, o.printer.Err, given, source); err != nil {
		return err
	}
	ctx, cancel := remote.WithTimeout(ctx) // The timeout excludes reading the files, which can be slow pipes.
	defer cancel()
	session, err := o.remote.SignInOrSignUp(ctx)
	if err != nil {
		return err
	}
	t, err := session.Client.CreateTournamentWithPlaces(ctx, title, settings, places)
	if err != nil {
		return err
	}
	return o.print(t)
}

// completeSettings adds the flags that only 'tournament new' has to the given settings.
func (o *newOptions) completeSettings(given tournament.Settings) (client.TournamentSettings, error) {
	s := client.TournamentSettings{
		Rules: play.ToSDK(given.Rules), Format: client.TournamentFormat(given.Format),
		GamesPerPairing: given.GamesPerPairing, Rounds: given.Rounds, SPRT: (*client.SPRT)(given.SPRT),
		PairingInterval: o.pairingInterval,
	}
	if err := validateConcurrency(o.concurrency); err != nil {
		return s, err
	}
	if o.printer.csv && o.roster.file == "" {
		return s, usage.Errorf("--csv requires --roster, because it prints the entry codes")
	}
	s.Concurrency, s.Listed, s.ManualRounds, s.LateEntry = o.concurrency, o.listed, o.manualRounds, o.lateEntry
	for _, name := range o.computers {
		level, err := flags.ParseLevel(name)
		if err != nil {
			return s, usage.Errorf("--computer: %w", err)
		}
		if !slices.Contains(s.Computers, level) {
			s.Computers = append(s.Computers, level)
		}
	}
	return s, nil
}

// slowOpeningCount is the number of random openings that takes about a second to generate.
const slowOpeningCount = 50

// chooseOpenings prints any warnings about the openings, and returns those that the request must contain.
func chooseOpenings(
	ctx context.Context, stderr io.Writer, s tournament.Settings, source *openings.Source,
) ([][]engine.Cell, error) {
	// With Swap2, the entrants make the openings, and they can be people. Repeated games matter only to an SPRT.
	if s.Rules.OpeningRule == engine.Swap2 && s.SPRT == nil {
		return nil, nil
	}
	count := s.OpeningsNeeded()
	if err := source.Announce(ctx, stderr, s, tournament.MaxOpenings); err != nil {
		return nil, err
	}
	if source.Kind == openings.Fair { // The server chooses them.
		return nil, nil
	}
	if source.Kind == openings.Random && count >= slowOpeningCount {
		fmt.Fprintf(stderr, "Generating %d openings...\n", count)
	}
	return source.Extend(ctx, nil, count)
}

func (o *newOptions) print(t client.Tournament) error {
	switch p := o.printer; {
	case p.JSON:
		return printJSON(p.Out, t)
	case p.csv:
		o.announce(p.Err, t)
	default:
		o.announce(p.Out, t)
		if len(t.Roster) > 0 {
			fmt.Fprintln(p.Out)
		}
	}
	return o.printer.printCodes(t, o.remote)
}

// announce prints a tournament's link and the commands that join and start it.
func (o *newOptions) announce(w io.Writer, t client.Tournament) {
	where, reachable := o.remote.ShareLink(t.ID)
	where = words.Sanitize(where)
	var code string
	if len(t.Roster) > 0 {
		code = " --code CODE"
	}
	fmt.Fprintf(w, "%s\n\n  %s\n\n", words.Tournament(t), where)
	if !reachable {
		fmt.Fprintln(w, words.Sanitize(o.remote.ListenAdvice()))
	}
	if play.IsLadder(t) {
		o.announceLadder(w, t, where, code)
		return
	}
	printHowToJoin(w, where, code)
	fmt.Fprintf(w, "To start the tournament:  %s\n", playerCommand(o.remote, t.ID, "start"))
}

// printHowToJoin prints a command for each kind of entrant. where is the tournament's link, and code is the flag for an
// entry code, if entrants need one.
func printHowToJoin(w io.Writer, where, code string) {
	fmt.Fprintf(w, "To join with Python:      python3 bot.py --tournament %s%s\n", where, code)
	fmt.Fprintf(w, "To join with an engine:   tictactoe bot --tournament %s%s -- PROGRAM\n", where, code)
	fmt.Fprintf(w, "To join as a person:      tictactoe tournament join %s%s\n", where, code)
}
