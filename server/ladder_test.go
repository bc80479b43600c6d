package server_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"google.golang.org/grpc/metadata"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

// newLadder starts a ladder with further settings in protobuf text format.
func (f *fixture) newLadder(settings string) *testTournament {
	c := f.newTournament(`settings {format: TOURNAMENT_FORMAT_LADDER ` + settings + `}`)
	must.Do(c.startRound(c.organizer, 0))(f)
	return c
}

// resignGames resigns the bot's next games, and returns their IDs. Its opponent must be the computer.
func (b *bot) resignGames(player context.Context, count int) (ids []string) {
	for len(ids) < count {
		if turn := must.Do(b.stream.Recv())(b).GetTurn(); turn != nil {
			ids = append(ids, turn.GetGame().GetId())
			must.Do(b.Resign(player, &pb.ResignRequest{GameId: turn.GetGame().GetId()}))(b)
		}
	}
	return ids
}

func idsOf(games []*pb.Game) (ids []string) {
	for _, game := range games {
		ids = append(ids, game.GetId())
	}
	return ids
}

func TestLadderLifecycle(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newLadder(``)
		must.Equal(f, "the interval", c.created.GetSettings().GetPairingInterval().GetSeconds(), 60)
		f.ok(errors.Join(c.join(f.x, ""), c.join(f.o, "")))
		f.bot(f.x)
		f.bot(f.o)
		game := c.await(func(t *pb.Tournament) bool { return t.GetGameCount() == 1 }).GetStandings()[0].GetGameId()
		must.Do(c.pause(f.x, "", true))(f)
		must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: game}))(f)
		c.await(func(t *pb.Tournament) bool { return t.GetFinishedGameCount() == 1 })

		c.restart()
		ladder := c.get(f.Context())
		c.wantStandings(ladder, `RUNNING 1/1, 1 "second" 1, 2 "first" 0`)
		winner, loser := ladder.GetStandings()[0], ladder.GetStandings()[1]
		if int(winner.GetRating()) != 1662 || int(winner.GetRatingDeviation()) != 290 || !winner.GetProvisional() ||
			winner.Elo != nil || ladder.GetComparisons() != nil {
			f.Errorf("got %v, want a provisional rating of 1662 ± 290 for the winner, and no Elo", ladder)
		}
		list := &pb.ListTournamentGamesRequest{TournamentId: c.id, GameId: game}
		listed := must.Do(c.client.ListTournamentGames(f.Context(), list))(f).GetGames()[0]
		want := map[string]float64{"first": loser.GetRating(), "second": winner.GetRating()}
		must.Equal(f, "the ratings after the game", map[string]float64{
			listed.GetGame().GetX().GetName(): listed.GetXRating(),
			listed.GetGame().GetO().GetName(): listed.GetORating(),
		}, want)
		history := &pb.GetRatingHistoryRequest{TournamentId: c.id, PlayerId: loser.GetPlayer().GetId()}
		points := must.Do(c.client.GetRatingHistory(f.Context(), history))(f).GetPoints()
		if len(points) != 1 || points[0].GetRating() != loser.GetRating() || points[0].GetGameCount() != 1 {
			f.Errorf("got the history %v, want one point with the rating %v", points, loser.GetRating())
		}

		must.Do(c.client.LeaveTournament(f.o, &pb.LeaveTournamentRequest{TournamentId: c.id}))(f)
		f.ok(c.join(f.o, ""))
		returned := c.get(f.Context()).GetStandings()[0]
		if returned.GetWithdrawn() || returned.GetRating() != winner.GetRating() {
			f.Errorf("after leaving and joining: got %v, want an active entrant with the same rating", returned)
		}
		o := f.bot(f.o)
		o.expect("heartbeat")
		must.Do(f.DeletePlayer(c.organizer, &pb.DeletePlayerRequest{}))(f)
		c.wantStandings(c.await(isOver), `FINISHED 1/1, 1 "second" 1, 2 "first" 0`)
		o.expect("idle")
	})
}

func TestPlayStreamCanBeLimitedToOneLadder(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	wanted, other := f.newLadder(`computers: 1`), f.newLadder(`computers: 1`)
	f.ok(errors.Join(wanted.join(f.x, ""), other.join(f.x, "")))
	limitedTo := func(value string) *bot { return f.bot(metadata.AppendToOutgoingContext(f.x, "only-ladder", value)) }
	wantGames := func(c *testTournament, want int32) {
		t.Helper()
		f.ok(c.join(f.x, "")) // Each command runs a step.
		must.Equal(t, "the number of games", c.get(f.x).GetGameCount(), want)
	}
	limitedTo("none").expect("heartbeat")
	wantGames(wanted, 0)
	must.Do(limitedTo(wanted.id).stream.Recv())(t)
	wantGames(wanted, 1)
	wantGames(other, 0)
	f.want(errOf(limitedTo("?").stream.Recv()), "InvalidArgument INVALID_FIELD only-ladder")
}

func TestListingLadderGames(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newLadder(`computers: [1, 2] games_per_pairing: 1 pairing_interval {seconds: 86400}`)
		f.ok(errors.Join(c.join(f.x, ""), c.join(f.o, "")))
		ofX := f.bot(f.x).resignGames(f.x, 10)
		ofO := f.bot(f.o).resignGames(f.o, 10)
		ids := map[string]string{}
		ladder := c.await(func(t *pb.Tournament) bool { return t.GetFinishedGameCount() == 20 })
		for _, s := range ladder.GetStandings() {
			ids[s.GetPlayer().GetName()] = s.GetPlayer().GetId()
		}
		var againstEasy []string
		for _, game := range c.games(&pb.ListTournamentGamesRequest{})[:10] {
			if game.GetX().GetId() == "computer-easy" || game.GetO().GetId() == "computer-easy" {
				againstEasy = append(againstEasy, game.GetId())
			}
		}
		c.wantListed(&pb.ListTournamentGamesRequest{}, slices.Concat(ofX, ofO))
		c.wantListed(&pb.ListTournamentGamesRequest{PlayerId: ids["second"]}, ofO)
		c.wantListed(&pb.ListTournamentGamesRequest{PlayerId: ids["first"], OpponentId: "computer-easy"}, againstEasy)
		c.wantListed(&pb.ListTournamentGamesRequest{PlayerId: ids["first"], GameId: ofX[3]}, ofX[3:4])
		c.wantListed(&pb.ListTournamentGamesRequest{PlayerId: ids["first"], GameId: ofO[3]}, nil)
		c.wantListed(&pb.ListTournamentGamesRequest{PlayerId: "nobody"}, nil)
		c.wantListed(&pb.ListTournamentGamesRequest{Unfinished: true}, nil)
	})
}

// wantListed checks the games that a request lists, on small pages and in both orders.
func (c *testTournament) wantListed(req *pb.ListTournamentGamesRequest, want []string) {
	c.Helper()
	req.PageSize = 3
	must.Equal(c, "the games, oldest first", idsOf(c.games(req)), want)
	req.NewestFirst = true
	newestFirst := idsOf(c.games(req))
	slices.Reverse(newestFirst)
	must.Equal(c, "the games, newest first and then reversed", newestFirst, want)
}

func TestListingRoundRobinGamesNewestFirst(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	c := f.newTournament(`settings {games_per_pairing: 8 concurrency: 8}`)
	player := c.startWithTwoPlayers().GetStandings()[0].GetPlayer().GetId()
	all := idsOf(c.games(&pb.ListTournamentGamesRequest{}))
	must.Equal(t, "the number of games", len(all), 8)
	c.wantListed(&pb.ListTournamentGamesRequest{}, all)
	c.wantListed(&pb.ListTournamentGamesRequest{PlayerId: player}, all)
	c.wantListed(&pb.ListTournamentGamesRequest{Unfinished: true}, all)
}

func TestLadderRejectsWhatDoesNotApply(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	c := f.newLadder(``)
	for settings, field := range map[string]string{
		`format: 4 pairing_interval {nanos: 99000000}`: "pairing_interval",
		`format: 4 pairing_interval {seconds: 86401}`:  "pairing_interval",
		`format: 4 pairing_interval {seconds: -1}`:     "pairing_interval",
		`format: 1 pairing_interval {seconds: 1}`:      "pairing_interval",
		`format: 4 rounds: 3`:                          "rounds",
		`format: 4 manual_rounds: true`:                "manual_rounds",
		`format: 4 sprt {elo1: 5}`:                     "sprt",
	} {
		f.want(errOf(c.create(`settings {`+settings+`}`)), "InvalidArgument INVALID_FIELD settings."+field)
	}
	const wrongFormat = "InvalidArgument INVALID_FIELD tournament_id"
	ruling := &pb.SetResultRequest{TournamentId: c.id, GameId: c.id, Result: pb.GameStatus_GAME_STATUS_DRAW}
	f.want(errOf(c.client.SetResult(c.organizer, ruling)), wrongFormat)
	pairings := &pb.ListTournamentPairingsRequest{TournamentId: c.id}
	f.want(errOf(c.client.ListTournamentPairings(f.x, pairings)), wrongFormat)
	history := func(id, player string) error {
		return errOf(c.client.GetRatingHistory(f.x, &pb.GetRatingHistoryRequest{TournamentId: id, PlayerId: player}))
	}
	f.want(history(c.id, ""), "InvalidArgument INVALID_FIELD player_id")
	f.want(history(c.id, "nobody"), "FailedPrecondition NOT_AN_ENTRANT")
	f.want(history(must.Do(c.create(`settings {computers: 1}`))(t).GetId(), "computer-easy"), wrongFormat)
}

func TestLadderWaitsWhileTheOrganizersStorageBudgetIsLow(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{Limits: server.Limits{AddressStorage: 1}})
	c := f.newLadder(`computers: 1 games_per_pairing: 100000 concurrency: 20`)
	f.ok(c.join(f.x, ""))
	x := f.bot(f.x)
	go func() {
		for errOf(x.stream.Recv()) == nil {
			continue // Read the stream, so that the server does not close it.
		}
	}()
	c.await(func(t *pb.Tournament) bool { return t.GetGameCount() == 20 })
	// Each command runs a step, so after one the ladder has started every game that it is going to start.
	for live := 1; live > 0; {
		f.ok(c.join(f.x, ""))
		games := c.games(&pb.ListTournamentGamesRequest{Unfinished: true})
		f.concurrently(len(games), func(i int) error {
			return errOf(f.Resign(f.x, &pb.ResignRequest{GameId: games[i].GetId()}))
		})
		live = len(games)
	}
	if games := c.get(f.x).GetGameCount(); games < 400 || games > 700 {
		t.Errorf("1 MiB was enough for %d games, want about 550", games)
	}
	must.Do(f.CreateGame(f.o, &pb.CreateGameRequest{}))(t)
}
