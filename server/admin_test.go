package server_test

import (
	"slices"
	"testing"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

func TestTheOperatorsServiceNeedsTheSecret(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	find := func(secret string) error {
		return failure(pb.NewAdminClient(f.conn).FindPlayers(f.withToken(secret), &pb.FindPlayersRequest{}))
	}
	f.want(find(""), "Unimplemented")
	f.config.AdminSecret = "sesame"
	f.restart()
	f.want(failure(pb.NewAdminClient(f.conn).FindGames(f.x, &pb.FindGamesRequest{})), invalidToken)
	f.want(failure(pb.NewAdminClient(f.conn).RemovePlayer(f.Context(), &pb.RemovePlayerRequest{})), invalidToken)
	f.wantToken(f.withToken("sesame"), invalidToken)
	f.want(find("sesame"), "OK")
	// Wrong guesses are allowed again over time, so the limit need not apply to any one of them.
	verdicts := f.atOnce(31, func(int) error { return find("guess") })
	if verdicts[rateLimited] == 0 {
		t.Errorf("31 wrong guesses were not rate-limited: %v", verdicts)
	}
	f.wantToken(f.x, "OK")
}

func TestTheOperatorFindsAndRemovesPlayers(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		f.config.AdminSecret = "sesame"
		f.restart()
		admin, operator := pb.NewAdminClient(f.conn), f.withToken("sesame")
		f.newGame(&pb.CreateGameRequest{}, "a1 b1 a2 b2 a3")
		rude := f.signUp("R\u200bÜDE one")
		f.signUp("prude")
		must.Do(f.CreateGame(rude, &pb.CreateGameRequest{Opponent: &pb.CreateGameRequest_BothSides{BothSides: true}}))(f)
		me := f.playerOf(rude)

		find := func(query string) (found []string) {
			for req := (&pb.FindPlayersRequest{Query: query, PageSize: 1}); ; {
				page := must.Do(admin.FindPlayers(operator, req))(f)
				for _, a := range page.GetAccounts() {
					found = append(found, a.GetPlayer().GetName())
				}
				req.PageToken = page.GetNextPageToken()
				if req.PageToken == "" {
					return found
				}
			}
		}
		for query, want := range map[string][]string{
			"": {"prude", me.GetName(), "second", "first"}, "Rude": {"prude", me.GetName()}, me.GetId(): {me.GetName()}, "%\x00": nil,
		} {
			if got := find(query); !slices.Equal(got, want) {
				f.Errorf("%q finds %q, want %q", query, got, want)
			}
		}
		if a := must.Do(admin.FindPlayers(operator, &pb.FindPlayersRequest{Query: me.GetId()}))(f).GetAccounts()[0]; a.GetGameCount() != 1 || a.GetUnfinishedGameCount() != 1 {
			f.Errorf("the account is %v", a)
		}
		for player, want := range map[string]int{"": 2, me.GetId(): 1} {
			if games := must.Do(admin.FindGames(operator, &pb.FindGamesRequest{PlayerId: player}))(f).GetGames(); len(games) != want {
				f.Errorf("%q has the games %v", player, games)
			}
		}

		for range 2 {
			must.Do(admin.RemovePlayer(operator, &pb.RemovePlayerRequest{PlayerId: me.GetId()}))(f)
		}
		f.want(failure(admin.RemovePlayer(operator, &pb.RemovePlayerRequest{PlayerId: "nobody"})), "InvalidArgument INVALID_FIELD player_id")
		f.wantToken(rude, invalidToken)
		f.awaitErasure(me)
		if f.log.count("player removed by the operator", me.GetId()) != 1 || f.log.count("signed up", me.GetId()) != 1 || len(find("rude")) != 1 {
			f.Errorf("the log is %q", f.log.lines)
		}
	})
}
