package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

// serverMaxSize is the side of the largest board that the contract allows.
const serverMaxSize = 64

// rulesFlags are the terms of a game.
type rulesFlags struct {
	client.Rules
	cmd *cobra.Command
}

func addRulesFlags(cmd *cobra.Command) *rulesFlags {
	r := &rulesFlags{cmd: cmd}
	cmd.Flags().IntVar(&r.Size, "size", 3, "the board is `N` by N")
	cmd.Flags().IntVar(&r.WinLength, "win", 0, "`K` in a row win (default: the size; gomoku is --size 15 --win 5)")
	return r
}

func (r *rulesFlags) addClock(byDefault string) {
	r.cmd.Flags().Var((*duration)(&r.MoveTimeout), "move-timeout", "the time for each move, such as 30s, 5m or 2d (default "+byDefault+")")
}

// check refuses a zero that was asked for, which elsewhere means the default.
func (r *rulesFlags) check(maxSize int) error {
	switch given := r.cmd.Flags().Changed; {
	case r.Size < 1 || r.Size > maxSize:
		return misuse("--size must be 1 to %d, not %d", maxSize, r.Size)
	case given("win") && (r.WinLength < 1 || r.WinLength > r.Size):
		return misuse("--win must be 1 to the size, %d, not %d", r.Size, r.WinLength)
	case given("move-timeout") && (r.MoveTimeout < time.Second || r.MoveTimeout > 30*24*time.Hour):
		return misuse("--move-timeout must be 1s to 30d, not %v", r.MoveTimeout)
	}
	return nil
}

// A duration is a flag that knows days as well as Go's units.
type duration time.Duration

func (d *duration) Set(text string) error {
	parsed, err := time.ParseDuration(text)
	if days, ok := strings.CutSuffix(text, "d"); ok {
		var n uint64
		n, err = strconv.ParseUint(days, 10, 16)
		parsed = time.Duration(n) * 24 * time.Hour
	}
	if err != nil || parsed < 0 {
		return errors.New("give a number and a unit, such as 30s, 5m, 12h or 2d")
	}
	*d = duration(parsed)
	return nil
}

func (d *duration) String() string {
	if *d == 0 {
		return ""
	}
	return time.Duration(*d).String()
}

func (d *duration) Type() string { return "DURATION" }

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

// addOpponentFlags adds --computer and --as.
func addOpponentFlags(cmd *cobra.Command, level *bot.Level, side *engine.Mark) {
	*side = engine.X
	addChoice(cmd, level, "computer", "play the computer at this level", bot.Easy, bot.Medium, bot.Hard)
	addChoice(cmd, side, "as", "your side; X opens (default X)", engine.X, engine.O)
}
