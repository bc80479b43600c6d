package main

import (
	"errors"
	"regexp"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

// serverMaxSize is the side of the largest board that the contract allows.
const serverMaxSize = 64

// A boardSize is a flag that is a side, such as 15, or a square, such as 15x15.
type boardSize int

var square = regexp.MustCompile(`^(.+?)\s*[xX×*]\s*(\d+)$`)

func (s *boardSize) Set(text string) error {
	if sides := square.FindStringSubmatch(text); sides != nil && sides[1] != "0" { // 0x begins a number in hexadecimal.
		if sides[1] != sides[2] {
			return errors.New("a board is square: give its side, such as 15")
		}
		text = sides[1]
	}
	n, err := parseInt(text)
	*s = boardSize(n)
	return err
}

func (s *boardSize) String() string { return strconv.Itoa(int(*s)) }
func (s *boardSize) Type() string   { return "N" }

// rulesFlags are the terms of a game.
type rulesFlags struct {
	client.Rules
	cmd *cobra.Command
}

func addRulesFlags(cmd *cobra.Command) *rulesFlags {
	r := &rulesFlags{cmd: cmd}
	r.Size = 3
	cmd.Flags().Var((*boardSize)(&r.Size), "size", "the board is `N` by N")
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

// addOpponentFlags adds --computer and --as.
func addOpponentFlags(cmd *cobra.Command, level *bot.Level, side *engine.Mark) {
	*side = engine.X
	addChoice(cmd, level, "computer", "play the computer at this level", bot.Easy, bot.Medium, bot.Hard)
	addChoice(cmd, side, "as", "your side; X opens (default X)", engine.X, engine.O)
}
