package play

import (
	"github.com/tictactoe/tictactoe/client"
)

// HasNoMoreGames reports whether a tournament has no more games for a player.
func HasNoMoreGames(t client.Tournament, playerID string) bool {
	standing, entered := t.Standing(playerID)
	return t.Over() || !entered || standing.Withdrawn
}
