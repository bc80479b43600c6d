package server_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

var fairRenju = &pb.Rules{Variant: pb.Variant_VARIANT_RENJU, FairOpening: true}

// openingOf checks that a game has a fair opening and no other moves, and returns its board.
func (f *fixture) openingOf(game *pb.Game) string {
	f.Helper()
	moves := game.GetOpeningMoveCount()
	if !game.GetRules().GetFairOpening() || moves < 3 || game.GetMoveCount() != moves {
		f.Fatalf("got %v, want a game with a fair opening and no other moves", game)
	}
	return strings.Join(game.GetRows(), "/")
}

func TestRematchChangesFairOpeningEverySecondGame(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		request := &pb.CreateGameRequest{Rules: fairRenju, RequestId: "once"}
		game := f.newGame(request, "")[1]
		must.Equal(f, "the reply to a retry", f.createGame(f.x, request), game)
		var openings []string
		for range 6 {
			openings = append(openings, f.openingOf(game))
			must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: game.GetId()}))(f)
			f.restart()
			must.Do(f.Rematch(f.x, &pb.RematchRequest{GameId: game.GetId()}))(f)
			game = must.Do(f.Rematch(f.o, &pb.RematchRequest{GameId: game.GetId()}))(f).GetGame()
		}
		for i := 1; i < len(openings); i++ {
			if kept := openings[i] == openings[i-1]; kept != (i%2 == 1) {
				f.Errorf("game %d has the wrong opening: got %q, want each opening twice in a row", i+1, openings)
			}
		}
	})
}

func TestMatchmakingWithFairOpening(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		var games [2]*pb.Game
		f.concurrently(2, func(i int) error {
			player := []context.Context{f.x, f.o}[i]
			games[i] = must.Do(f.FindMatch(player, &pb.FindMatchRequest{Rules: fairRenju}))(f).GetGame()
			return nil
		})
		if f.openingOf(games[0]) != f.openingOf(games[1]) {
			f.Errorf("got %v, want the same opening for both players", games)
		}
	})
}

func TestAllPairingsGetSameFairOpenings(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(`settings {games_per_pairing: 4 concurrency: 8
			rules {size: 9 win_length: 5 fair_opening: true}}`)
		if openings := c.created.GetSettings().GetOpenings(); len(openings) > 0 {
			f.Errorf("got openings %v in the settings, want none", openings)
		}
		f.ok(c.join(f.signUp("third"), ""))
		c.startWithTwoPlayers()
		var games []*pb.Game
		c.await(func(*pb.Tournament) bool {
			games = c.games(&pb.ListTournamentGamesRequest{})
			return len(games) == 12
		})
		played := map[string][]string{}
		for _, game := range games {
			opening := f.openingOf(game)
			played[opening] = append(played[opening], game.GetX().GetName()+"-"+game.GetO().GetName())
		}
		const want = "first-second first-third second-first second-third third-first third-second"
		for opening, sides := range played {
			slices.Sort(sides)
			if got := strings.Join(sides, " "); got != want {
				f.Errorf("opening %s: got pairings %s, want %s", opening, got, want)
			}
		}
	})
}

func TestFairOpeningIsRejectedWithIncompatibleSettings(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for _, board := range [][2]int32{{3, 3}, {8, 5}, {15, 4}, {15, 6}} {
			rules := &pb.Rules{Size: &board[0], WinLength: &board[1], FairOpening: true}
			f.want(errOf(f.CreateGame(f.x, &pb.CreateGameRequest{Rules: rules})), invalidField+"rules.fair_opening")
			f.want(errOf(f.FindMatch(f.x, &pb.FindMatchRequest{Rules: rules})), invalidField+"rules.fair_opening")
		}
		own := []*pb.Cell{{Row: new(int32(7)), Col: new(int32(7))}}
		withOwnOpening := &pb.CreateGameRequest{Rules: fairRenju, Opening: own}
		f.want(errOf(f.CreateGame(f.x, withOwnOpening)), invalidField+"opening")
		both := `settings {rules {variant: VARIANT_RENJU fair_opening: true} openings {}}`
		f.want(errOf(f.newTournament("").create(both)), invalidField+"settings.openings")
	})
}
