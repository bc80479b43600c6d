package words

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// runningTest returns an SPRT that has counted 100 of the 103 games that were played.
func runningTest() client.Tournament {
	return client.Tournament{
		Status: client.TournamentRunning, Round: 1, FinishedGameCount: 103, GameCount: 2000,
		Settings: client.TournamentSettings{
			Format: client.RoundRobin, GamesPerPairing: 2000, SPRT: &client.SPRT{Elo1: 20, Alpha: 0.05, Beta: 0.1},
		},
		Standings: []client.Standing{
			{Player: client.Player{ID: "1", Name: "new"}, Rank: 1, Points: 62, Wins: 62, Losses: 41, Present: true},
			{Player: client.Player{ID: "2", Name: "old"}, Rank: 2, Points: 41, Wins: 41, Losses: 62, Present: true},
		},
		Comparisons: []client.Comparison{{
			PlayerID: "1", OpponentID: "2", Wins: 60, Losses: 40, PairCounts: [5]int{7, 0, 26, 0, 17},
			Estimated: true, Elo: 70.44, EloMargin: 67.48, NormalizedElo: 74.07, NormalizedEloMargin: 68.1, LOS: 0.9836,
			LLR: 1, LLRLowerBound: -2, LLRUpperBound: 4,
		}},
	}
}

func TestComparisonEndsWithTheDecision(t *testing.T) {
	test := runningTest()
	test.Status, test.EarlyFinish = client.TournamentFinished, client.FinishedBySPRT
	test.Comparisons[0].Decision, test.Comparisons[0].LLR = client.SPRTAcceptedH1, 4.126
	must.Equal(t, "the lines", Comparisons(test, 0)[3:], []string{
		"Elo difference: +70 +/-67 (normalized: +74 +/-68), with 95% confidence.",
		"Likelihood of superiority: 98.4%.",
		"These estimates are biased, because the test stopped as soon as it reached a bound.",
		"The standings include 3 games that the test did not count.",
		"",
		"Hypotheses: the difference is 0 (H0) or +20 (H1) normalized Elo. Alpha is 0.05, and beta is 0.1.",
		"Log-likelihood ratio (LLR): 4.13. The test accepts H0 at -2.00, and H1 at 4.00.",
		"H1 accepted: new passed the test.",
		"The results favor a difference of +20 over 0 normalized Elo. The true difference can still be less than +20.",
	})
	must.Equal(t, "the standings", Standings(test, 0)[0], "#  NAME  POINTS    W-D-L")
}

func TestEachStateOfAnSPRT(t *testing.T) {
	const running, finished = client.TournamentRunning, client.TournamentFinished
	for _, c := range []struct {
		status             client.TournamentStatus
		early              client.EarlyFinish
		decision           client.SPRTDecision
		forfeits           int
		progress, headline string
	}{
		{status: running, progress: "Running: 103 games played, LLR 1.00.", headline: "No decision yet"},
		{
			status: running, early: client.FinishedBySPRT, decision: client.SPRTAcceptedH1,
			progress: "Finishing after 103 games: the SPRT accepted H1. The games in progress are the last ones.",
			headline: "H1 accepted: new passed the test",
		},
		{ // A decision at the last pair is not an early finish.
			status: finished, decision: client.SPRTAcceptedH0,
			progress: "Finished after 103 games: the SPRT accepted H0.",
			headline: "H0 accepted: new did not pass the test",
		},
		{
			status: finished, progress: "Finished after 103 games: the SPRT reached no decision.",
			headline: "No decision: the test reached its limit of 2000 games",
		},
		{
			status: finished, forfeits: 3, headline: "No decision: an entrant left",
			progress: "Finished after 100 games and 3 forfeits: the SPRT reached no decision.",
		},
		{
			status: finished, early: client.FinishedByOrganizer, headline: "No decision: the organizer ended the test",
			progress: "Finished early after 103 games: the organizer ended it.",
		},
		{
			status: client.TournamentCancelled, progress: "Canceled after 103 games.",
			headline: "No decision: the test was canceled",
		},
	} {
		test := runningTest()
		test.Status, test.EarlyFinish, test.ForfeitedGameCount = c.status, c.early, c.forfeits
		test.Comparisons[0].Decision = c.decision
		must.Equal(t, "the progress", Progress(test), c.progress)
		headline, _ := verdict(test, test.Comparisons[0])
		must.Equal(t, "the headline", headline, c.headline)
	}
}

func TestGaugeFollowsTheLLR(t *testing.T) {
	test := runningTest()
	for ratio, want := range map[float64]string{
		-0.001: "H0 [-----#---------] H1  LLR 0.00 (-2.00, 4.00), 100 games",
		-1:     "H0 [--#--|---------] H1  LLR -1.00 (-2.00, 4.00), 100 games",
		4.5:    "H0 [-----|--------#] H1  LLR 4.50 (-2.00, 4.00), 100 games",
	} {
		test.Comparisons[0].LLR = ratio
		must.Equal(t, "the line", TestProgress(test), want)
	}
}

func TestGauntletIsShownByScoreAndOpponent(t *testing.T) {
	gauntlet := runningTest()
	gauntlet.Settings = client.TournamentSettings{Format: client.Gauntlet, GamesPerPairing: 1000}
	late := client.Standing{Player: client.Player{ID: "3", Name: "late"}, Rank: 3}
	gauntlet.Standings = append(gauntlet.Standings, late)
	gauntlet.Comparisons = append(gauntlet.Comparisons, client.Comparison{PlayerID: "1", OpponentID: "3"})
	must.Equal(t, "the standings", Standings(gauntlet, 0)[:2], []string{
		"#  NAME  POINTS    W-D-L  SCORE",
		"1  new       62  62-0-41  60.2%      connected",
	})
	must.Equal(t, "the comparisons", Comparisons(gauntlet, 0)[:4], []string{
		"new against each opponent:",
		"OPPONENT    W-D-L  SCORE  ELO DIFFERENCE    LOS",
		"old       60-0-40  60.0%       +70 +/-67  98.4%",
		"late        0-0-0      -     no estimate      -",
	})
	must.Equal(t, "the rank", Rank(gauntlet, "2"),
		"Running: 103 of 2000 games played. You are ranked 2 of 3, with a score of 39.8%.")
	if got := Joined(client.Tournament{}, gauntlet, "3"); !strings.HasSuffix(got, "you will still play new.") {
		t.Errorf("got %q, want a late entrant to be told of their only opponent", got)
	}
}

func TestFirstEntrantOfAGauntletCannotJoinLate(t *testing.T) {
	gauntlet := client.Tournament{Status: client.TournamentOpen, Roster: []client.Place{{Name: "Ada"}, {Name: "Bo"}}}
	gauntlet.Settings.Format = client.Gauntlet
	const late = "Not joined (they can still join late): Bo."
	must.Equal(t, "the warnings", Absentees(gauntlet),
		[]string{"Not joined (the gauntlet cannot start without them): Ada.", late})
	gauntlet.Roster[0].PlayerID = "1"
	must.Equal(t, "the warnings after Ada has joined", Absentees(gauntlet), []string{late})
}
