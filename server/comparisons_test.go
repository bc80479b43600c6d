package server_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// resignGames resigns a player's next games. It polls, because a watcher gets only four updates a second.
func (c *testTournament) resignGames(player context.Context, count int) {
	me := c.playerOf(player).GetId()
	for count > 0 {
		for _, game := range c.games(&pb.ListTournamentGamesRequest{PlayerId: me, Unfinished: true}) {
			if game.GetStatus() == pb.GameStatus_GAME_STATUS_IN_PROGRESS {
				must.Do(c.Resign(player, &pb.ResignRequest{GameId: game.GetId()}))(c)
				count--
			}
		}
	}
}

func TestSPRTFinishesTheTournamentAtItsDecision(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(`settings {sprt {elo0: 0 elo1: 200}}`)
		want := tournamentRequest(f, `settings {sprt {elo1: 200 alpha: 0.05 beta: 0.05}}`).GetSettings().GetSprt()
		must.Equal(f, "the test", c.created.GetSettings().GetSprt(), want)
		must.Equal(f, "the upper bound", c.created.GetSettings().GetGamesPerPairing(), 100_000)
		c.ok(errors.Join(c.join(f.x, ""), c.join(f.o, "")))
		f.want(c.join(f.signUp("third"), ""), "FailedPrecondition ENTRIES_CLOSED")
		must.Do(c.startRound(c.organizer, 0))(f)

		c.resignGames(f.o, 5)
		c.restart()
		c.resignGames(f.o, 9)
		final := c.await(isOver)
		c.wantStandings(final, `FINISHED 14/14, 1 "first" 14, 2 "second" 0`)
		must.Equal(f, "the early finish", final.GetEarlyFinish(), pb.EarlyFinish_EARLY_FINISH_BY_SPRT)
		test := final.GetComparisons()[0]
		must.Equal(f, "the decision", test.GetDecision(), pb.SprtDecision_SPRT_DECISION_H1)
		history := test.GetLlrHistory()
		must.Equal(f, "the last point", history[6], &pb.LlrPoint{PairCount: 7, Llr: test.GetLlr()})
		if bound := test.GetLlrUpperBound(); history[5].GetLlr() >= bound || test.GetLlr() < bound {
			f.Errorf("got %v, want the LLR to reach its bound at the last pair", test)
		}

		c.restart()
		must.Equal(f, "the comparison after a restart", c.get(f.Context()).GetComparisons()[0], test)
		listed := must.Do(c.client.ListTournaments(c.organizer, &pb.ListTournamentsRequest{Mine: true}))(f)
		must.Equal(f, "the listed test", listed.GetTournaments()[0].GetSettings().GetSprt(), want)
	})
}

func TestSPRTAgainstTheComputerFitsTheDefaultQuota(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(`settings {sprt {elo1: 20} computers: [1]}`)
		c.ok(c.join(f.x, ""))
		must.Equal(f, "the upper bound", must.Do(c.startRound(c.organizer, 0))(f).GetGameCount(), 1000)
	})
}

func TestGauntletHasOneComparisonForEachOpponent(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(`settings {format: TOURNAMENT_FORMAT_GAUNTLET}`)
		third := f.signUp("third")
		c.ok(errors.Join(c.join(f.x, ""), c.join(f.o, ""), c.join(third, "")))
		must.Do(c.startRound(c.organizer, 0))(f)
		c.resignGames(f.o, 2)
		c.resignGames(third, 1)
		c.resignGames(f.x, 1)

		final := c.await(isOver)
		c.wantStandings(final, `FINISHED 4/4, 1 "first" 3, 2 "third" 1, 3 "second" 0`)
		var pairs []string
		for _, comparison := range final.GetComparisons() {
			must.Equal(f, "the first player", comparison.GetPlayerId(), final.GetStandings()[0].GetPlayer().GetId())
			pairs = append(pairs, fmt.Sprint(comparison.GetPairCounts()))
		}
		must.Equal(f, "the pair counts", pairs, []string{"[0 0 0 0 1]", "[0 0 1 0 0]"})
	})
}
