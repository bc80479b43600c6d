package words

import (
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestComparisonNamesBothPlayers(t *testing.T) {
	tournament := client.Tournament{Standings: []client.Standing{
		{Player: client.Player{ID: "2", Name: "new"}}, {Player: client.Player{ID: "1", Name: "old"}},
	}}
	c := client.Comparison{
		PlayerID: "1", OpponentID: "2", Wins: 40, Losses: 60, PairCounts: [5]int{17, 0, 26, 0, 7},
		Estimated: true, Elo: -70.44, EloMargin: 67.48, LOS: 0.0165001,
	}
	must.Equal(t, "the lines", headToHead(tournament, c), []string{
		"old against new: 40 won, 0 drawn, 60 lost.",
		"Points from a pair of games:   0  0.5   1  1.5  2",
		"Number of pairs, Ptnml(0-2):  17    0  26    0  7",
		"Elo difference: -70 +/-67, with 95% confidence.",
		"Likelihood of superiority: 1.7%.",
	})
}
