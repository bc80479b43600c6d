package play

import (
	"slices"

	"github.com/tictactoe/tictactoe/client"
)

// IsLadder reports whether a tournament is a ladder.
func IsLadder(t client.Tournament) bool { return t.Settings.Format == client.Ladder }

// CurrentGame returns the id of the tournament game that a player must play now, or "". If an entry moves to another
// player during a game, that game stays with the player who started it.
func CurrentGame(t client.Tournament, playerID string) string {
	for _, s := range t.Standings {
		if s.GameID != "" && s.GamePlayerID == playerID {
			return s.GameID
		}
	}
	return ""
}

// EntryHasMoved reports whether another player has taken over a player's entry by using its entry code.
func EntryHasMoved(t client.Tournament, playerID string) bool {
	_, entered := t.Standing(playerID)
	return !entered && slices.ContainsFunc(t.Standings, func(s client.Standing) bool {
		return s.PreviousPlayerID == playerID
	})
}

// HasNoMoreGames reports whether a tournament has no more games for a player.
func HasNoMoreGames(t client.Tournament, playerID string) bool {
	standing, entered := t.Standing(playerID)
	return t.Over() || standing.Withdrawn || !entered && CurrentGame(t, playerID) == ""
}
