package server_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// listed reads a whole list, in pages of a size.
func (f *fixture) listed(ctx context.Context, filter pb.ListGamesRequest_Filter, pageSize int32) (ids []string, pages int) {
	for req := (&pb.ListGamesRequest{Filter: filter, PageSize: pageSize}); pages == 0 || req.GetPageToken() != ""; pages++ {
		page := must.Do(f.ListGames(ctx, req))(f)
		for _, game := range page.GetGames() {
			ids = append(ids, game.GetId())
		}
		req.PageToken = page.GetNextPageToken()
	}
	return ids, pages
}

func TestAHundredCallersMakeFiftyGames(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		seats := make([]*pb.FindMatchResponse, 100)
		f.atOnce(len(seats), func(i int) (err error) {
			rules := &pb.Rules{} // half of them spell the defaults out
			if i%2 == 0 {
				rules.WinLength = new(int32(3))
			}
			seats[i], err = f.FindMatch(f.signUp(fmt.Sprint(i)), &pb.FindMatchRequest{Rules: rules})
			return err
		})
		for i, seat := range seats {
			game := seat.GetGame()
			holder := map[pb.Mark]*pb.Player{pb.Mark_MARK_X: game.GetX(), pb.Mark_MARK_O: game.GetO()}[seat.GetMark()]
			if holder.GetName() != fmt.Sprint(i) || game.GetX().GetId() == game.GetO().GetId() || game.GetRules().GetMoveTimeout().AsDuration() != time.Minute {
				f.Errorf("caller %d got %v", i, seat)
			}
		}
		if live, _ := f.listed(f.Context(), pb.ListGamesRequest_FILTER_LIVE, 0); len(live) != 50 {
			f.Errorf("%d games", len(live))
		}
	})
}

func TestACanceledSearchIsNeverMatched(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		const gameOver = "FailedPrecondition GAME_OVER"
		search, cancel := &pb.FindMatchRequest{RequestId: "1"}, &pb.CancelFindMatchRequest{RequestId: "1"}
		ended := make(chan error)
		go func() { ended <- failure(f.FindMatch(f.x, search)) }()
		for range 2 {
			must.Equal(f, "the reply", must.Do(f.CancelFindMatch(f.x, cancel))(f), &pb.CancelFindMatchResponse{})
		}
		f.want(wait.Receive(f, "the end of the search", ended), gameOver)
		f.want(failure(f.FindMatch(f.x, search)), gameOver)
		f.want(failure(f.CreateGame(f.x, &pb.CreateGameRequest{RequestId: "1"})), gameOver)

		for _, id := range []string{"", strings.Repeat("a", 65)} {
			err := failure(f.CancelFindMatch(f.x, &pb.CancelFindMatchRequest{RequestId: id}))
			f.want(err, "InvalidArgument INVALID_FIELD request_id")
		}
		f.want(failure(f.CancelFindMatch(f.Context(), cancel)), "Unauthenticated INVALID_TOKEN")

		// Each player has request ids of their own.
		go func() { ended <- failure(f.FindMatch(f.x, &pb.FindMatchRequest{})) }()
		found := must.Do(f.FindMatch(f.o, search))(f)
		f.ok(wait.Receive(f, "the opponent's seat", ended))
		tooLate := &pb.CancelFindMatchResponse{Game: found.GetGame(), Mark: found.GetMark()}
		must.Equal(f, "the reply once matched", must.Do(f.CancelFindMatch(f.o, cancel))(f), tooLate)
		must.Equal(f, "a retry of the search", must.Do(f.FindMatch(f.o, search))(f), found)
	})
}

func TestACancellationAndAMatchAgreeOnWhichCameFirst(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		const searches = 60
		found, canceled := make([]string, searches), make([]string, searches)
		verdicts := f.atOnce(2*searches, func(i int) error {
			search := i / 2
			player, id := []context.Context{f.x, f.o}[search%2], fmt.Sprint(search)
			if i%2 == 0 {
				resp, err := f.FindMatch(player, &pb.FindMatchRequest{RequestId: id})
				found[search] = resp.GetGame().GetId()
				return err
			}
			time.Sleep(time.Duration(search) * time.Millisecond) // Some come before the pairing, and some after.
			resp, err := f.CancelFindMatch(player, &pb.CancelFindMatchRequest{RequestId: id})
			canceled[search] = resp.GetGame().GetId()
			return err
		})
		must.Equal(f, "the games that the cancellations returned", canceled, found)
		live, _ := f.listed(f.Context(), pb.ListGamesRequest_FILTER_LIVE, 0)
		must.Equal(f, "the searches that were rejected", verdicts["FailedPrecondition GAME_OVER"], searches-2*len(live))
	})
}

func TestRematch(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{Listed: true}, xWins)[0].GetId()
		stream := must.Do(f.Watch(f.o, &pb.WatchRequest{GameId: id, AwaitRematch: true}))(f)
		must.Do(stream.Recv())(f)

		offer := must.Do(f.Rematch(f.x, &pb.RematchRequest{GameId: id}))(f)
		next := offer.GetGame().GetId()
		if seen := must.Do(drain(stream, nil))(f); len(seen) != 1 || seen[0].GetRematchGameId() != next || offer.GetMark() != pb.Mark_MARK_O {
			f.Errorf("offered %v; the opponent saw %v", offer, seen)
		}
		f.want(failure(f.JoinGame(f.signUp("third"), &pb.JoinGameRequest{GameId: next})), "FailedPrecondition GAME_FULL")
		theirs, _ := f.listed(f.o, pb.ListGamesRequest_FILTER_MINE, 0)
		open, _ := f.listed(f.o, pb.ListGamesRequest_FILTER_OPEN, 0)
		if slices.Contains(append(theirs, open...), next) {
			f.Error("the offer is listed before it is accepted")
		}
		accepted := must.Do(f.Rematch(f.o, &pb.RematchRequest{GameId: id}))(f)
		if game := accepted.GetGame(); game.GetId() != next || accepted.GetMark() != pb.Mark_MARK_X || game.GetTurn() != pb.Mark_MARK_X || !game.GetListed() {
			f.Errorf("accepted %v", accepted)
		}

		must.Do(f.Resign(f.o, &pb.ResignRequest{GameId: next}))(f)
		declined := must.Do(f.Rematch(f.x, &pb.RematchRequest{GameId: next}))(f).GetGame().GetId()
		must.Do(f.Resign(f.o, &pb.ResignRequest{GameId: declined}))(f)
		for _, player := range []context.Context{f.x, f.o} {
			f.want(failure(f.Rematch(player, &pb.RematchRequest{GameId: next})), "FailedPrecondition GAME_OVER")
		}
	})
}

func TestRivalRematchesMakeOneGame(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId()
		verdicts := f.atOnce(8, func(i int) error {
			return failure(f.Rematch([]context.Context{f.x, f.o}[i%2], &pb.RematchRequest{GameId: id}))
		})
		if mine, _ := f.listed(f.o, pb.ListGamesRequest_FILTER_MINE, 0); len(mine) != 2 || verdicts["OK"] != 8 {
			f.Errorf("%v, and %d games in all", verdicts, len(mine))
		}
	})
}

func TestListsArePaged(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		var want []string
		for i := range 202 {
			created := must.Do(f.CreateGame([]context.Context{f.x, f.o}[i%2], &pb.CreateGameRequest{Listed: true}))(f)
			want = slices.Insert(want, 0, created.GetGame().GetId())
		}
		for size, wantPages := range map[int32]int{0: 5, 101: 2, 999: 2} {
			if got, pages := f.listed(f.Context(), 0, size); !slices.Equal(got, want) || pages != wantPages {
				f.Errorf("page size %d: %d games on %d pages", size, len(got), pages)
			}
		}
	})
}

func TestCallingOffNeverLosesAGame(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for i := range 12 {
			finished := f.newGame(&pb.CreateGameRequest{}, "a1 b1 a2 b2 a3")[0].GetId()
			offer := must.Do(f.Rematch(f.x, &pb.RematchRequest{GameId: finished}))(f).GetGame()
			if !offer.GetSeatReserved() || offer.GetPreviousGameId() != finished {
				f.Fatalf("the offer is %v", offer)
			}
			callOff := &pb.ResignRequest{GameId: offer.GetId(), OnlyIfWaiting: true}
			verdicts := f.atOnce(2, func(n int) error {
				if n == i%2 {
					return failure(f.JoinGame(f.o, &pb.JoinGameRequest{GameId: offer.GetId()}))
				}
				return failure(f.Resign(f.x, callOff))
			})
			game := must.Do(f.GetStatus(f.x, &pb.GetStatusRequest{GameId: offer.GetId()}))(f).GetGame()
			if game.GetStatus() == pb.GameStatus_GAME_STATUS_CANCELLED {
				f.want(failure(f.Resign(f.x, callOff)), "OK")
			} else {
				f.want(failure(f.Resign(f.o, callOff)), "FailedPrecondition GAME_FULL")
			}
			if verdicts["OK"] != 1 || game.GetVersion() != 2 || game.GetSeatReserved() == (game.GetTurn() == pb.Mark_MARK_X) {
				f.Errorf("%v came to %v", verdicts, game)
			}
		}
	})
}
