package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/gomocup"
)

func brainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "brain",
		Short: "Be a Gomocup engine on standard input and output",
		Long:  "Be a Gomocup engine on standard input and output.\nA copy of this program whose name begins with pbrain- starts as one.",
		Args:  takes(0),
	}
	level := bot.Hard
	addChoice(cmd, &level, "computer", "play at this level (default hard)", levels...)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx := cmd.Context()
		ended := make(chan error, 1)
		go func() { ended <- gomocup.Brain{Level: level, Version: version()}.Serve(ctx, os.Stdin, os.Stdout) }()
		select {
		case err := <-ended:
			return err
		case <-ctx.Done(): // A read of standard input cannot be cut short.
			return nil
		}
	}
	return cmd
}

// arguments returns those of the command line. Managers run a file named pbrain-* with none.
func arguments() []string {
	if strings.HasPrefix(strings.ToLower(filepath.Base(os.Args[0])), "pbrain-") {
		return append([]string{"brain"}, os.Args[1:]...)
	}
	return os.Args[1:]
}
