package flags

import (
	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
)

// ExactArgs requires n arguments. Its error shows the command's usage line.
func ExactArgs(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != n {
			return usage.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// MinimumArgs is like ExactArgs, but allows extra arguments. It is for a command whose last argument can be several
// words, such as an unquoted name.
func MinimumArgs(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		return ExactArgs(n)(cmd, args[:min(n, len(args))])
	}
}
