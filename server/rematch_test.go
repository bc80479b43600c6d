package server_test

import (
	"context"
	"net/http"
	"testing"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func rematch(id, replaces string) *pb.RematchRequest {
	return &pb.RematchRequest{GameId: id, ReplacesGameId: replaces}
}

// offerRematch calls Rematch, and returns the id of the new game.
func (f *fixture) offerRematch(by context.Context, id, replaces string) string {
	f.Helper()
	return must.Do(f.Rematch(by, rematch(id, replaces)))(f).GetGame().GetId()
}

func (f *fixture) resign(by context.Context, id string) *pb.Game {
	f.Helper()
	return must.Do(f.Resign(by, &pb.ResignRequest{GameId: id}))(f).GetGame()
}

func TestCanceledRematchCanBeReplacedUpToFiveOffers(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId()
		var latest string
		for count := int32(1); count <= 5; count++ {
			replaced := latest
			latest = f.offerRematch(f.x, id, replaced)
			must.Equal(f, "the game that a retry gets", f.offerRematch(f.x, id, replaced), latest)
			must.Equal(f, "the replacement of a pending offer", f.offerRematch(f.x, id, latest), latest)
			finished := f.getGame(f.o, id)
			must.Equal(f, "the latest rematch", finished.GetRematchGameId(), latest)
			must.Equal(f, "the number of offers", finished.GetRematchOfferCount(), count)

			canceler := []context.Context{f.x, f.o}[count%2]
			must.Equal(f, "declined", f.resign(canceler, latest).GetDeclined(), canceler == f.o)
			f.want(errOf(f.Rematch(f.x, rematch(id, replaced))), gameOver) // This is a late retry.
		}
		f.restart()
		f.want(errOf(f.Rematch(f.o, rematch(id, latest))), gameOver)
		must.Equal(f, "the final number of offers", f.getGame(f.o, id).GetRematchOfferCount(), 5)
		must.Equal(f, "declined after a restart", f.getGame(f.o, latest).GetDeclined(), true)
	})
}

func TestOnlyCanceledRematchOfSameGameCanBeReplaced(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId()
		unrelated := f.resign(f.x, f.createGame(f.x, &pb.CreateGameRequest{}).GetId()).GetId()
		wantInvalid := func() {
			for _, replaces := range []string{unrelated, id, "0000-0000-0000-0000", "nonsense"} {
				f.want(errOf(f.Rematch(f.x, rematch(id, replaces))), invalidField+"replaces_game_id")
			}
		}
		wantInvalid()
		played := f.offerRematch(f.x, id, "")
		wantInvalid()
		f.want(errOf(f.Rematch(f.signUp("third"), rematch(id, played))), "PermissionDenied NOT_YOUR_SEAT")

		must.Equal(f, "the accepted game", f.offerRematch(f.o, id, played), played)
		must.Equal(f, "declined after a resignation", f.resign(f.o, played).GetDeclined(), false)
		must.Equal(f, "the replacement of a played game", f.offerRematch(f.x, id, played), played)
	})
}

func TestConcurrentReplacementsCreateOneGame(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId()
		declined := f.resign(f.o, f.offerRematch(f.x, id, "")).GetId()
		results := f.concurrently(8, func(i int) error {
			return errOf(f.Rematch([]context.Context{f.x, f.o}[i%2], rematch(id, declined)))
		})
		must.Equal(f, "the results", results, map[string]int{"OK": 8})
		finished := f.getGame(f.x, id)
		must.Equal(f, "the number of offers", finished.GetRematchOfferCount(), 2)
		must.Equal(f, "the turn in the rematch", f.getGame(f.x, finished.GetRematchGameId()).GetTurn(), pb.Mark_MARK_X)
	})
}

func TestReplacementCanBeRetriedAtQuota(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		f.config.Limits.UnfinishedGames = 1
		f.restart()
		id := f.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId()
		declined := f.resign(f.o, f.offerRematch(f.x, id, "")).GetId()
		next := f.offerRematch(f.x, id, declined)
		f.restart() // The servers count the player's games again.
		f.want(errOf(f.CreateGame(f.x, &pb.CreateGameRequest{})), quotaExceeded)
		must.Equal(f, "the game that a retry gets", f.offerRematch(f.x, id, declined), next)
		f.want(errOf(f.Rematch(f.x, rematch(id, id))), invalidField+"replaces_game_id")
	})
}

func TestWatchWaitsPastCanceledRematch(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId()
		declined := f.resign(f.o, f.offerRematch(f.x, id, "")).GetId()
		req := &pb.WatchRequest{GameId: id, AwaitRematch: true, CanceledRematchId: declined}
		stream := must.Do(f.Watch(f.o, req))(f)
		must.Equal(f, "the first rematch", must.Do(stream.Recv())(f).GetGame().GetRematchGameId(), declined)

		f.offerRematch(f.x, id, declined)
		want := []*pb.Game{f.getGame(f.o, id)}
		must.Equal(f, "the rest of the stream", must.Do(drain(stream, nil))(f), want)
		must.Equal(f, "a stream that opens after the new offer", must.Do(drain(f.Watch(f.o, req)))(f), want)
		req.CanceledRematchId = "nonsense"
		f.want(errOf(drain(f.Watch(f.o, req))), invalidField+"canceled_rematch_id")
	})
}

func TestRematchOffersDoNotChangeTournamentOrItsDownloads(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(`settings {games_per_pairing: 1}`)
		id := f.resign(f.o, c.startWithTwoPlayers().GetStandings()[0].GetGameId()).GetId()
		c.await(isOver)
		downloads := func() (files []string) {
			for _, extension := range []string{".csv", ".jsonl"} {
				_, _, file := f.fetch(http.MethodGet, c.id+extension, "")
				files = append(files, file)
			}
			return files
		}
		before := downloads()
		f.offerRematch(f.x, id, f.resign(f.o, f.offerRematch(f.x, id, "")).GetId())
		c.wantStandings(c.get(f.x), `FINISHED 1/1, 1 "first" 1, 2 "second" 0`)
		must.Equal(f, "the downloads", downloads(), before)
	})
}
