package play

import "github.com/tictactoe/tictactoe/client"

// IsLadder reports whether a tournament is a ladder.
func IsLadder(t client.Tournament) bool { return t.Settings.Format == client.Ladder }
