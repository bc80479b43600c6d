package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
)

// consent asks before something is done that cannot be undone.
type consent struct{ given bool }

func addConsentFlag(cmd *cobra.Command) *consent {
	c := &consent{}
	cmd.Flags().BoolVar(&c.given, "yes", false, "do not ask first")
	return c
}

func (c *consent) ask(ctx context.Context, question string) error {
	if c.given || remote.Confirm(ctx, question) {
		return nil
	}
	return errors.New("nothing was changed; to go ahead, answer y or give --yes")
}
