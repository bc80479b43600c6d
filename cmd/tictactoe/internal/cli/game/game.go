// Package game has the commands that play, watch, review and list single games.
package game

import (
	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
)

// PlayingCommands returns the commands that are meant for people.
func PlayingCommands(streams stdio.Streams) []*cobra.Command {
	return []*cobra.Command{
		playCommand(streams), newCommand(streams), joinCommand(streams), matchCommand(streams), watchCommand(streams),
		replayCommand(streams), analyzeCommand(streams), exportCommand(streams),
	}
}

// ScriptingCommands returns the commands that are meant for scripts, and never wait for an opponent.
func ScriptingCommands(streams stdio.Streams) []*cobra.Command {
	return []*cobra.Command{
		statusCommand(streams), moveCommand(streams), acceptDrawCommand(streams), resignCommand(streams),
		gamesCommand(streams),
	}
}

// These are the display flags of a command that may take a seat, and of a command for scripts.
const (
	seatFlags   = display.BoardFlags | display.PlainFlag | display.BellFlag
	scriptFlags = display.BoardFlags | display.JSONFlag
)
