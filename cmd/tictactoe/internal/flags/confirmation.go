package flags

import (
	"context"
	"errors"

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
