package tournament

import (
	"context"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/openings"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

type formatName string

func (f formatName) String() string { return string(f) }

var formats = map[formatName]tournament.Format{
	"":            tournament.RoundRobin,
	"round-robin": tournament.RoundRobin,
	"swiss":       tournament.Swiss,
	"gauntlet":    tournament.Gauntlet,
	"ladder":      tournament.Ladder,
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
	seed          uint64
	encoding      encoding.Encoding
}

func addSettingsFlags(cmd *cobra.Command, streams stdio.Streams) *settingsFlags {
	f := &settingsFlags{cmd: cmd, streams: streams, rules: flags.AddRules(cmd)}
	f.rules.AddMoveTimeout(flags.PairedTimeoutHelp)
	f.addOpeningFlags()
	flags.AddEncoding(cmd, &f.encoding)
	flags.AddChoice(cmd, &f.format, "format",
		"how entrants are paired; in a gauntlet, the first plays each of the others; "+
			"a ladder pairs the entrants who are connected, and keeps ratings (default round-robin)",
		"round-robin", "swiss", "gauntlet", "ladder")
	cmd.Flags().Var(&f.sprt, "sprt", "play until a sequential test decides whether the first of two entrants is "+
		"ELO0 or ELO1 normalized Elo stronger, such as 0,10")
	cmd.Flags().IntVar(&f.games, "games", 2,
		"play `N` games per pairing, alternating sides, or who opens in Swap2; "+
			"with --sprt, this is an upper bound with a large default")
	cmd.Flags().IntVar(&f.rounds, "rounds", 0, "play `N` Swiss rounds (default: log2 of the number of entrants)")
	return f
}

// read validates the flags, and returns the settings and the source of their openings. sprtGames is the default for
// --games with --sprt.
func (f *settingsFlags) read(ctx context.Context, sprtGames int) (tournament.Settings, *openings.Source, error) {
	if f.sprt.test != nil && !f.cmd.Flags().Changed("games") {
		f.games = sprtGames
	}
	if err := f.validate(); err != nil {
		return tournament.Settings{}, nil, err
	}
	source, err := f.readOpenings(ctx)
	if err != nil {
		return tournament.Settings{}, nil, err
	}
	f.rules.Warn(f.streams.Err)
	return tournament.Settings{
		Rules: f.rules.Rules, Format: formats[f.format], GamesPerPairing: f.games, Rounds: f.rounds, SPRT: f.sprt.test,
	}, source, nil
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
	case f.sprt.test != nil && f.games < 2:
		return usage.Errorf("--sprt counts pairs of games, so --games must be at least 2")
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
