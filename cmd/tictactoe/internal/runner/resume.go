package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cmdline"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/openings"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/localrun"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// loadSaved returns the tournament in the run's database, or nil if it has not been created. It fails if the command
// line does not continue that tournament. Otherwise the run adopts its seed.
func (r *run) loadSaved(ctx context.Context) (saved *tournament.Summary, err error) {
	if tokens := r.keys.Tokens; len(tokens) > 0 {
		saved, err = r.host.Saved(ctx, tokens[len(tokens)-1])
		if errors.Is(err, localrun.ErrUnknownToken) {
			return nil, fmt.Errorf("the player keys in %s do not belong to %s: use another --db",
				r.keys.path, r.db.path)
		} else if err != nil {
			return nil, err
		}
	}
	var settings tournament.Settings
	if saved != nil {
		settings = saved.Setup.Settings
	}
	if err := r.checkContinues(settings); err != nil {
		return nil, err
	}
	r.keys.Terms, r.keys.Command = r.terms().hash(), r.resumeCommand() // The command might have raised --games.
	r.Openings.Seed = r.keys.Seed
	return saved, nil
}

// checkContinues returns an error unless the command line continues a run with the saved settings.
func (r *run) checkContinues(saved tournament.Settings) error {
	advice := "use another --db, or repeat its last command"
	if r.keys.Command != "" {
		advice += ": " + words.Sanitize(r.keys.Command)
	}
	wanted := r.terms()
	games := r.Settings.GamesPerPairing
	switch {
	case r.keys.Terms != wanted.hash() && r.keys.Terms != wanted.inFormat2(saved).hash():
		return fmt.Errorf("%s contains a run with different programs, rules, openings, --format, --sprt, --option or "+
			"--move-time; %s", r.db.path, advice)
	case !r.Openings.Continues(saved.Openings):
		return fmt.Errorf("%s contains a run with a different --openings file; %s", r.db.path, advice)
	case r.Openings.Kind == openings.Random && r.Openings.HasSeed && r.Openings.Seed != r.keys.Seed:
		return fmt.Errorf("%s contains a run with --seed %d; %s", r.db.path, r.keys.Seed, advice)
	case games < saved.GamesPerPairing:
		return fmt.Errorf("%s contains a run with --games %d, which can be raised but not lowered; %s",
			r.db.path, saved.GamesPerPairing, advice)
	default:
		return nil
	}
}

// resumeCommand returns the current command line, with --db added if that did not have it.
func (r *run) resumeCommand() string {
	args := slices.Clone(r.Args)
	if r.DB == "" {
		args = slices.Insert(args, slices.Index(args, "run")+1, "--db", r.db.path)
	}
	return words.Sanitize(cmdline.Self(args...))
}
