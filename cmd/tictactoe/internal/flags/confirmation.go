package flags

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
)

// A Confirmation asks the user before an action that cannot be undone.
type Confirmation struct {
	streams stdio.Streams
	yes     bool
}

// AddConfirmation adds --yes.
func AddConfirmation(cmd *cobra.Command, streams stdio.Streams) *Confirmation {
	c := &Confirmation{streams: streams}
	cmd.Flags().BoolVar(&c.yes, "yes", false, "do not ask for confirmation")
	return c
}

// Ask returns an error unless the user has given --yes or answers yes.
func (c *Confirmation) Ask(ctx context.Context, question string) error {
	if c.yes || c.streams.Confirm(ctx, question) {
		return nil
	}
	return errors.New("nothing was changed; to confirm, answer y or use --yes")
}

// AskOnTerminal prints the lines of a warning and then calls Ask, but only if standard input is a terminal. It is for
// commands that scripts may run without --yes.
func (c *Confirmation) AskOnTerminal(ctx context.Context, question string, warning ...string) error {
	if c.yes || !stdio.IsTerminal(c.streams.In) {
		return nil
	}
	for _, line := range warning {
		fmt.Fprintln(c.streams.Err, line)
	}
	return c.Ask(ctx, question)
}
