package words

import "github.com/tictactoe/tictactoe/client"

// PlaysEveryGame reports whether all of a tournament's games involve one entrant, such as the first of a gauntlet.
func PlaysEveryGame(t client.Tournament, playerID string) bool {
	return len(t.Standings) == 2 || len(t.Comparisons) > 0 && t.Comparisons[0].PlayerID == playerID
}

// opponents names the opponents of a late entrant in a round robin or a gauntlet.
func opponents(t client.Tournament) string {
	if t.Settings.Format == client.Gauntlet && len(t.Comparisons) > 0 {
		return entrantWithID(t, t.Comparisons[0].PlayerID)
	}
	return "every other entrant"
}

// rankingScore returns the figure by which an entrant is ranked: a percentage in a gauntlet, and otherwise the points.
func rankingScore(t client.Tournament, s client.Standing) string {
	if t.Settings.Format == client.Gauntlet && s.Wins+s.Draws+s.Losses > 0 {
		return scorePercent(s.Wins, s.Draws, s.Losses)
	}
	return Points(s.Points)
}
