package tournament

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

type formatName string

func (f formatName) String() string { return string(f) }

var formats = map[formatName]client.TournamentFormat{
	"": client.RoundRobin, "round-robin": client.RoundRobin, "swiss": client.Swiss, "gauntlet": client.Gauntlet,
}

// settingsFlags are the flags that 'tournament new' and 'tournament run' share.
type settingsFlags struct {
	cmd           *cobra.Command
	streams       stdio.Streams
	rules         *flags.Rules
	format        formatName
	games, rounds int
	sprt          sprtFlag
	openingsFile  string
	encoding      encoding.Encoding
}

func addSettingsFlags(cmd *cobra.Command, streams stdio.Streams) *settingsFlags {
	f := &settingsFlags{cmd: cmd, streams: streams, rules: flags.AddRules(cmd)}
	f.rules.AddMoveTimeout(flags.PairedTimeoutHelp)
	flags.AddEncoding(cmd, &f.encoding)
	flags.AddChoice(cmd, &f.format, "format",
		"how entrants are paired; in a gauntlet, the first plays each of the others (default round-robin)",
		"round-robin", "swiss", "gauntlet")
	cmd.Flags().Var(&f.sprt, "sprt", "play until a sequential test decides whether the first of two entrants is "+
		"ELO0 or ELO1 normalized Elo stronger, such as 0,10; --games is then an upper bound")
	cmd.Flags().IntVar(&f.games, "games", 2, "play `N` games per pairing, alternating sides")
	cmd.Flags().IntVar(&f.rounds, "rounds", 0, "play `N` Swiss rounds (default: log2 of the number of entrants)")
	flags.AddPath(cmd, &f.openingsFile, "openings", "play each opening in this `FILE` from both sides; "+
		`each line is one opening, as column,row offsets from the center ("0,0, 1,-1") or as cells ("h8i7")`)
	return f
}

// read validates the flags, reads the openings, and prints any warnings.
func (f *settingsFlags) read(ctx context.Context) (s client.TournamentSettings, err error) {
	if err := f.validate(); err != nil {
		return s, err
	}
	s = client.TournamentSettings{
		Rules: play.ToSDK(f.rules.Rules), Format: formats[f.format], GamesPerPairing: f.games, Rounds: f.rounds,
		SPRT: (*client.SPRT)(f.sprt.test),
	}
	openings, err := f.readOpenings(ctx)
	if err != nil {
		return s, err
	}
	f.rules.Warn(f.streams.Err)
	if !s.Rules.FairOpening {
		s.Openings = f.limitOpenings(openings)
	}
	return s, nil
}

// validate checks the server's limits too, so that an error names the flag and comes before any engine is started.
func (f *settingsFlags) validate() error {
	if err := f.rules.Complete(match.MaxServerSize); err != nil {
		return err
	}
	hasRounds := f.cmd.Flags().Changed("rounds")
	switch {
	case f.games < 1 || f.games > tournament.MaxGamesPerPairing:
		return usage.Errorf("--games must be 1 to %d, not %d", tournament.MaxGamesPerPairing, f.games)
	case hasRounds && f.format != "swiss":
		return usage.Errorf("--rounds requires --format swiss; for a longer round robin, use --games")
	case hasRounds && (f.rounds < 1 || f.rounds > tournament.MaxRounds):
		return usage.Errorf("--rounds must be 1 to %d, not %d", tournament.MaxRounds, f.rounds)
	case f.openingsFile != "" && f.rules.FairOpening:
		return usage.Errorf("use --openings or --opening fair, not both")
	default:
		return nil
	}
}

func validateConcurrency(games int) error {
	if games < 1 || games > tournament.MaxConcurrency {
		return usage.Errorf("--concurrency must be 1 to %d, not %d", tournament.MaxConcurrency, games)
	}
	return nil
}

func (f *settingsFlags) readOpenings(ctx context.Context) ([][]engine.Cell, error) {
	if f.openingsFile == "" {
		return nil, nil
	}
	openings, err := files.Read(ctx, f.streams.In, f.openingsFile, func(r io.Reader) ([][]engine.Cell, error) {
		return record.ReadOpenings(r, f.rules.Rules, f.encoding)
	})
	if errors.Is(err, fs.ErrNotExist) && strings.EqualFold(f.openingsFile, "fair") {
		return nil, usage.Errorf("--openings takes a file; for the built-in openings, use --opening fair")
	}
	return openings, err
}

// limitOpenings returns as many openings as a pairing's games will use. It warns if there are too few or too many.
func (f *settingsFlags) limitOpenings(openings [][]engine.Cell) [][]engine.Cell {
	wanted := (f.games + 1) / 2
	used := openings[:min(len(openings), wanted, tournament.MaxOpenings)]
	switch stderr := f.streams.Err; {
	case len(used) == 0 && f.games > 2:
		fmt.Fprintln(stderr,
			"Without --opening fair or --openings, two deterministic programs will repeat the same two games.")
	case len(used) > 0 && len(used) < wanted:
		fmt.Fprintf(stderr, "With %s, two deterministic programs will repeat their games after %d games.\n",
			words.Count(len(used), "opening"), 2*len(used))
	case len(used) < len(openings):
		fmt.Fprintf(stderr, "Only the first %d of the %d openings will be played; to play more, use --games %d.\n",
			len(used), len(openings), 2*min(len(openings), tournament.MaxOpenings))
	}
	return used
}
