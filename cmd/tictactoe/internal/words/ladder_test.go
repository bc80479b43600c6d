package words_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestLadderRankingAndProgress(t *testing.T) {
	player := func(name string) client.Player { return client.Player{ID: name, Name: name} }
	ladder := client.Tournament{
		Settings: client.TournamentSettings{Format: client.Ladder}, Status: client.TournamentRunning, Round: 1,
		FinishedGameCount: 1_002_034, GameCount: 1_002_039,
		Standings: []client.Standing{
			{Player: player("ada"), Rank: 1, Rating: 1712.5, Wins: 1200, Losses: 34, GameID: "g", Paused: true},
			{Player: player("bo"), Rank: 2, Rating: 1500, Provisional: true, Present: true},
			{Player: player("cy"), Rank: 3, Rating: 987.4, Losses: 3, Paused: true, PausedForTimeouts: true},
		},
	}
	must.Equal(t, "the progress", words.Progress(ladder), "Running: 1,002,034 games played, 5 in progress.")
	must.Equal(t, "the ranking", words.Standings(ladder, 0), []string{
		"#  NAME  RATING   GAMES      W-D-L",
		"1  ada     1713   1,234  1200-0-34  playing",
		"2  bo      1500?      0      0-0-0  ready",
		"3  cy       987       3      0-0-3  paused after 3 timeouts",
		"",
		"? marks a provisional rating, which needs more games.",
	})
	must.Equal(t, "the situation", words.Situation(ladder, "cy"),
		"You are paused, because you lost 3 games in a row on time. You will not be paired until you resume.")
	must.Equal(t, "the new rating", words.NewRating(ladder, ladder.Standings[0], 1700.4),
		"Your rating went up 13 to 1713, and you are ranked 1 of 3.")
	ladder.EarlyFinish = client.FinishedByOrganizer
	must.Equal(t, "the progress", words.Progress(ladder),
		"Finishing: 1,002,034 games played, 5 in progress. No more games will start.")
}
