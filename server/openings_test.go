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

// openingOf returns the board of a game in which nobody has moved yet.
func (f *fixture) openingOf(game *pb.Game) string {
	f.Helper()
	if !game.GetRules().GetFairOpening() || game.GetOpeningMoveCount() < 3 || game.GetMoveCount() != game.GetOpeningMoveCount() {
		f.Fatalf("there is no fair opening in %v", game)
	}
	return strings.Join(game.GetRows(), "/")
}

func TestRematchesChangeAFairOpeningEverySecondGame(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		request := &pb.CreateGameRequest{Rules: fairRenju, RequestId: "once"}
		game := f.newGame(request, "")[1]
		must.Equal(f, "the reply to a retry", must.Do(f.CreateGame(f.x, request))(f).GetGame(), game)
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
				f.Errorf("game %d has the wrong opening, of %q", i+1, openings)
			}
		}
	})
}

func TestAMatchWithTheNextComerHasAFairOpening(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		var games [2]*pb.Game
		f.atOnce(2, func(i int) error {
			games[i] = must.Do(f.FindMatch([]context.Context{f.x, f.o}[i], &pb.FindMatchRequest{Rules: fairRenju}))(f).GetGame()
			return nil
		})
		if f.openingOf(games[0]) != f.openingOf(games[1]) {
			f.Errorf("the two got %v", games)
		}
	})
}

func TestAllPairingsGetTheSameFairOpenings(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newContest(`settings {games_per_pairing: 4 concurrency: 8 rules {size: 9 win_length: 5 fair_opening: true}}`)
		if openings := c.created.GetSettings().GetOpenings(); len(openings) > 0 {
			f.Errorf("the settings list %v", openings)
		}
		f.ok(c.join(f.signUp("third"), ""))
		c.beginWithTwo()
		var games []*pb.Game
		c.await(func(*pb.Tournament) bool {
			games = c.games(&pb.ListTournamentGamesRequest{})
			return len(games) == 12
		})
		played := map[string][]string{}
		for _, game := range games {
			played[f.openingOf(game)] = append(played[f.openingOf(game)], game.GetX().GetName()+"-"+game.GetO().GetName())
		}
		for opening, sides := range played {
			slices.Sort(sides)
			if got := strings.Join(sides, " "); got != "first-second first-third second-first second-third third-first third-second" {
				f.Errorf("%s is played by %s", opening, got)
			}
		}
	})
}

func TestAFairOpeningIsRefusedWhereThereCanBeNone(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for _, board := range [][2]int32{{3, 3}, {8, 5}, {15, 4}, {15, 6}} {
			rules := &pb.Rules{Size: &board[0], WinLength: &board[1], FairOpening: true}
			f.want(failure(f.CreateGame(f.x, &pb.CreateGameRequest{Rules: rules})), "InvalidArgument INVALID_FIELD rules.fair_opening")
			f.want(failure(f.FindMatch(f.x, &pb.FindMatchRequest{Rules: rules})), "InvalidArgument INVALID_FIELD rules.fair_opening")
		}
		own := []*pb.Cell{{Row: new(int32(7)), Col: new(int32(7))}}
		f.want(failure(f.CreateGame(f.x, &pb.CreateGameRequest{Rules: fairRenju, Opening: own})), "InvalidArgument INVALID_FIELD opening")
		both := `settings {rules {variant: VARIANT_RENJU fair_opening: true} openings {}}`
		f.want(failure(f.newContest("").create(both)), "InvalidArgument INVALID_FIELD settings.openings")
	})
}
