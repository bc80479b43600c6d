package bot

import (
	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	computer "github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/gomocup"
)

// BrainCommand returns the 'brain' command. The engine reports version as its own version.
func BrainCommand(streams stdio.Streams, version string) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "brain",
		Short: "Run as a Gomocup engine on standard input and output",
		Long: `Run as a Gomocup engine on standard input and output.
A copy of this program whose file name begins with pbrain- runs this command automatically.`,
		Args: flags.ExactArgs(0),
	}
	brain := gomocup.Brain{Level: computer.Hard, Version: version}
	flags.AddComputer(cmd, &brain.Level, "the computer's level (default hard)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx := cmd.Context()
		ended := make(chan error, 1)
		go func() { ended <- brain.Serve(ctx, streams.In, streams.Out) }()
		select {
		case err := <-ended:
			return err
		case <-ctx.Done(): // A read of standard input cannot be interrupted.
			return nil
		}
	}
	return cmd
}
