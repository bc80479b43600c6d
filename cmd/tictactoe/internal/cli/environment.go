package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
)

const environmentHelp = `Most flags can also be set with environment variables, such as TICTACTOE_SERVER for --server.
Flags that apply to a single invocation, such as --yes and --output, have no variable.`

// limitedVariables says which commands read a flag from the environment, if not all do.
var limitedVariables = map[string][]string{
	"help": nil, "version": nil,

	// These give consent, or name what one invocation acts on.
	"yes": nil, "force": nil, "output": nil, "player": nil, "round": nil, "move": nil, "offer-draw": nil,

	// These mean something else in other commands.
	"db":          {"serve", "backup", "restore"},
	"http":        {"serve"},
	"from":        {"copy"},
	"game":        {"bot"},
	"format":      {"export"},
	"concurrency": {"bot", "run"},
	"computer":    {"brain", "play"},
}

func readsVariable(cmd *cobra.Command, flag string) bool {
	commands, limited := limitedVariables[flag]
	return !limited || slices.Contains(commands, cmd.Name())
}

// readEnvironment sets each flag that was not given from its variable, if the command reads that.
func readEnvironment(cmd *cobra.Command) (err error) {
	flags := cmd.Flags()
	flags.VisitAll(func(f *pflag.Flag) {
		if err != nil || f.Changed || !readsVariable(cmd, f.Name) {
			return
		}
		name := "TICTACTOE_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		if value := os.Getenv(name); strings.TrimSpace(value) != "" {
			if cause := flags.Set(f.Name, value); cause != nil {
				err = usage.Errorf("%s: %w", name, cause)
			}
		}
	})
	return err
}
