package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/engine/bot"
)

// A choice is a flag with a few values, which it reads in any letter case.
type choice[T fmt.Stringer] struct {
	value   *T
	options []T
	shown   string
}

func addChoice[T fmt.Stringer](cmd *cobra.Command, value *T, name, usage string, options ...T) {
	c := &choice[T]{value: value, options: options}
	cmd.Flags().Var(c, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.names(), cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
}

func (c *choice[T]) names() (names []string) {
	for _, option := range c.options {
		names = append(names, option.String())
	}
	return names
}

func (c *choice[T]) Set(text string) error {
	for _, option := range c.options {
		if strings.EqualFold(text, option.String()) {
			*c.value, c.shown = option, text
			return nil
		}
	}
	return errors.New("choose one of " + strings.Join(c.names(), ", "))
}

func (c *choice[T]) String() string { return c.shown }
func (c *choice[T]) Type() string   { return strings.Join(c.names(), "|") }

// levels are those of the computer, weakest first.
var levels = []bot.Level{bot.Easy, bot.Medium, bot.Hard, bot.Expert}

func levelNames() []string { return (&choice[bot.Level]{options: levels}).names() }

func parseLevel(text string) (level bot.Level, err error) {
	err = (&choice[bot.Level]{value: &level, options: levels}).Set(text)
	return level, err
}
