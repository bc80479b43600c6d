// Package game implements the commands that play, watch, analyze and list individual games.
package game

import (
	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
)

const inviteHelp = "INVITE is the game's ID, HOST:PORT/ID, or a link to the game."

// PlayingCommands returns the commands for interactive use.
func PlayingCommands(streams stdio.Streams) []*cobra.Command {
	return []*cobra.Command{
		playCommand(streams), newCommand(streams), joinCommand(streams), matchCommand(streams), watchCommand(streams),
		replayCommand(streams), analyzeCommand(streams), exportCommand(streams),
	}
}

// ScriptingCommands returns the commands for scripts. None of them waits for an opponent.
func ScriptingCommands(streams stdio.Streams) []*cobra.Command {
	return []*cobra.Command{
		statusCommand(streams), moveCommand(streams), acceptDrawCommand(streams), resignCommand(streams),
		gamesCommand(streams),
	}
}

// seatFlags are the display flags of commands in which the user can play online. scriptFlags are the display flags of
// the scripting commands.
const (
	seatFlags   = display.BoardFlags | display.PlainFlag | display.BellFlag
	scriptFlags = display.BoardFlags | display.JSONFlag
)
