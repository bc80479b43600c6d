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

// restrictedVariables maps a flag's name to the only commands that read it from the environment. A nil list means that
// no command does. Flags that are not listed are read by every command.
var restrictedVariables = map[string][]string{
	"help": nil, "version": nil,

	// These flags confirm an action, or name the target of a single invocation.
	"yes": nil, "force": nil, "output": nil, "player": nil, "round": nil, "move": nil, "offer-draw": nil,
	"log": nil, "seed": nil,

	// These flags have a different meaning in other commands.
	"db":          {"serve", "backup", "restore"},
	"http":        {"serve"},
	"from":        {"copy"},
	"game":        {"bot"},
	"format":      {"export"},
	"concurrency": {"bot", "run"},
	"computer":    {"brain", "play"},
}

func readsVariable(cmd *cobra.Command, flag string) bool {
	commands, restricted := restrictedVariables[flag]
	return !restricted || slices.Contains(commands, cmd.Name())
}

// readEnvironment sets each flag that is not on the command line from its environment variable, subject to
// restrictedVariables.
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
