package server_test

import (
	"slices"
	"testing"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

func TestAdminServiceRequiresAdminSecret(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	find := func(secret string) error {
		return errOf(pb.NewAdminClient(f.conn).FindPlayers(f.withToken(secret), &pb.FindPlayersRequest{}))
	}
	f.want(find(""), "Unimplemented")
	f.config.AdminSecret = "sesame"
	f.restart()
	f.want(errOf(pb.NewAdminClient(f.conn).FindGames(f.x, &pb.FindGamesRequest{})), invalidToken)
	f.want(errOf(pb.NewAdminClient(f.conn).RemovePlayer(f.Context(), &pb.RemovePlayerRequest{})), invalidToken)
	f.wantToken(f.withToken("sesame"), invalidToken)
	f.want(find("sesame"), "OK")
	// The rate limit refills over time, so the test cannot predict which of the guesses is rejected.
	results := f.concurrently(31, func(int) error { return find("guess") })
	if results[rateLimited] == 0 {
		t.Errorf("31 incorrect secrets: got %v, want some to be rate-limited", results)
	}
	f.wantToken(f.x, "OK")
}

func TestAdminFindsAndRemovesPlayers(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		f.config.AdminSecret = "sesame"
		f.restart()
		admin, operator := pb.NewAdminClient(f.conn), f.withToken("sesame")
		f.newGame(&pb.CreateGameRequest{}, xWins)
		abusive := f.signUp("R\u200bÜDE one")
		f.signUp("prude")
		f.createGame(abusive, &pb.CreateGameRequest{Opponent: &pb.CreateGameRequest_BothSides{BothSides: true}})
		me := f.playerOf(abusive)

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
			"":         {"prude", me.GetName(), "second", "first"},
			"Rude":     {"prude", me.GetName()},
			me.GetId(): {me.GetName()},
			"%\x00":    nil,
		} {
			if got := find(query); !slices.Equal(got, want) {
				f.Errorf("query %q: got %q, want %q", query, got, want)
			}
		}
		account := must.Do(admin.FindPlayers(operator, &pb.FindPlayersRequest{Query: me.GetId()}))(f).GetAccounts()[0]
		if account.GetGameCount() != 1 || account.GetUnfinishedGameCount() != 1 {
			f.Errorf("got account %v, want one game, which is unfinished", account)
		}
		for player, want := range map[string]int{"": 2, me.GetId(): 1} {
			games := must.Do(admin.FindGames(operator, &pb.FindGamesRequest{PlayerId: player}))(f).GetGames()
			if len(games) != want {
				f.Errorf("player %q: got games %v, want %d games", player, games, want)
			}
		}

		for range 2 {
			must.Do(admin.RemovePlayer(operator, &pb.RemovePlayerRequest{PlayerId: me.GetId()}))(f)
		}
		unknown := &pb.RemovePlayerRequest{PlayerId: "nobody"}
		f.want(errOf(admin.RemovePlayer(operator, unknown)), invalidField+"player_id")
		f.wantToken(abusive, invalidToken)
		f.awaitErasure(me)
		if f.log.count("player removed by the operator", me.GetId()) != 1 || f.log.count("signed up", me.GetId()) != 1 {
			f.Errorf("got log %q, want one line for the sign-up and one for the removal", f.log.lines)
		}
		must.Equal(f, "the search results after the removal", find("rude"), []string{"prude"})
	})
}
