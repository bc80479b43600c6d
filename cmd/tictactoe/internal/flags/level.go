package flags

import (
	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/engine/bot"
)

// levels are the computer's levels, weakest first.
var levels = []bot.Level{bot.Easy, bot.Medium, bot.Hard, bot.Expert}

// AddComputer adds --computer, which takes one level.
func AddComputer(cmd *cobra.Command, level *bot.Level, help string) {
	AddChoice(cmd, level, "computer", help, levels...)
}

// LevelNames returns the names of the computer's levels, weakest first.
func LevelNames() []string { return (&choice[bot.Level]{options: levels}).names() }

// ParseLevel returns the level with the given name, ignoring case.
func ParseLevel(name string) (level bot.Level, err error) {
	err = (&choice[bot.Level]{value: &level, options: levels}).Set(name)
	return level, err
}
