package server_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// listGames reads all pages of a list of games. It returns the games' ids and the number of pages.
func (f *fixture) listGames(
	ctx context.Context, filter pb.ListGamesRequest_Filter, pageSize int32,
) (ids []string, pages int) {
	req := &pb.ListGamesRequest{Filter: filter, PageSize: pageSize}
	for ; pages == 0 || req.GetPageToken() != ""; pages++ {
		page := must.Do(f.ListGames(ctx, req))(f)
		for _, game := range page.GetGames() {
			ids = append(ids, game.GetId())
		}
		req.PageToken = page.GetNextPageToken()
	}
	return ids, pages
}

func TestConcurrentMatchmakingPairsEachPlayerOnce(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		seats := make([]*pb.FindMatchResponse, 100)
		f.concurrently(len(seats), func(i int) (err error) {
			rules := &pb.Rules{}
			if i%2 == 0 { // Half of the callers set a default value explicitly.
				rules.WinLength = new(int32(3))
			}
			seats[i], err = f.FindMatch(f.signUp(fmt.Sprint(i)), &pb.FindMatchRequest{Rules: rules})
			return err
		})
		for i, seat := range seats {
			game := seat.GetGame()
			holder := map[pb.Mark]*pb.Player{pb.Mark_MARK_X: game.GetX(), pb.Mark_MARK_O: game.GetO()}[seat.GetMark()]
			timeout := game.GetRules().GetMoveTimeout().AsDuration()
			samePlayer := game.GetX().GetId() == game.GetO().GetId()
			if holder.GetName() != fmt.Sprint(i) || samePlayer || timeout != time.Minute {
				f.Errorf("caller %d: got %v, want a seat against another player and a 1m move timeout", i, seat)
			}
		}
		if live, _ := f.listGames(f.Context(), pb.ListGamesRequest_FILTER_LIVE, 0); len(live) != 50 {
			f.Errorf("got %d games, want 50", len(live))
		}
	})
}

func TestCanceledMatchmakingRequestIsNeverMatched(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		find, cancel := &pb.FindMatchRequest{RequestId: "1"}, &pb.CancelFindMatchRequest{RequestId: "1"}
		ended := make(chan error)
		go func() { ended <- errOf(f.FindMatch(f.x, find)) }()
		for range 2 {
			must.Equal(f, "the reply", must.Do(f.CancelFindMatch(f.x, cancel))(f), &pb.CancelFindMatchResponse{})
		}
		f.want(wait.Receive(f, "FindMatch to return", ended), gameOver)
		f.want(errOf(f.FindMatch(f.x, find)), gameOver)
		f.want(errOf(f.CreateGame(f.x, &pb.CreateGameRequest{RequestId: "1"})), gameOver)

		for _, id := range []string{"", strings.Repeat("a", 65)} {
			err := errOf(f.CancelFindMatch(f.x, &pb.CancelFindMatchRequest{RequestId: id}))
			f.want(err, invalidField+"request_id")
		}
		f.want(errOf(f.CancelFindMatch(f.Context(), cancel)), invalidToken)

		// Request ids are scoped to a player, so O can use the id that X canceled.
		go func() { ended <- errOf(f.FindMatch(f.x, &pb.FindMatchRequest{})) }()
		found := must.Do(f.FindMatch(f.o, find))(f)
		f.ok(wait.Receive(f, "the opponent's seat", ended))
		tooLate := &pb.CancelFindMatchResponse{Game: found.GetGame(), Mark: found.GetMark()}
		must.Equal(f, "the reply once matched", must.Do(f.CancelFindMatch(f.o, cancel))(f), tooLate)
		must.Equal(f, "the reply to a retried FindMatch", must.Do(f.FindMatch(f.o, find))(f), found)
	})
}

func TestConcurrentFindMatchAndCancelAgree(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		const requests = 60
		found, canceled := make([]string, requests), make([]string, requests)
		results := f.concurrently(2*requests, func(i int) error {
			request := i / 2
			player, id := []context.Context{f.x, f.o}[request%2], fmt.Sprint(request)
			if i%2 == 0 {
				resp, err := f.FindMatch(player, &pb.FindMatchRequest{RequestId: id})
				found[request] = resp.GetGame().GetId()
				return err
			}
			// Vary the delay, so that some cancellations arrive before the pairing and some after it.
			time.Sleep(time.Duration(request) * time.Millisecond)
			resp, err := f.CancelFindMatch(player, &pb.CancelFindMatchRequest{RequestId: id})
			canceled[request] = resp.GetGame().GetId()
			return err
		})
		must.Equal(f, "the games that the cancellations returned", canceled, found)
		live, _ := f.listGames(f.Context(), pb.ListGamesRequest_FILTER_LIVE, 0)
		must.Equal(f, "the number of rejected requests", results["FailedPrecondition GAME_OVER"], requests-2*len(live))
	})
}

func TestMatchmakingQueueShowsRulesOfOtherPlayers(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		queue := func(by context.Context) []*pb.Rules {
			return must.Do(f.GetMatchmakingQueue(by, &pb.GetMatchmakingQueueRequest{}))(f).GetRules()
		}
		found := make(chan error, 1)
		go func() { found <- errOf(f.FindMatch(f.x, &pb.FindMatchRequest{Rules: &pb.Rules{Size: new(int32(4))}})) }()
		var wanted []*pb.Rules
		wait.Until(f, "the request to be shown", func() bool {
			wanted = queue(f.Context())
			return len(wanted) > 0
		})
		want := &pb.Rules{Size: new(int32(4)), WinLength: new(int32(4)), MoveTimeout: durationpb.New(time.Minute)}
		must.Equal(f, "the queue", wanted, []*pb.Rules{want})
		for range f.conn.conns {
			must.Equal(f, "the queue as the waiting player sees it", queue(f.x), nil)
		}
		f.want(errOf(f.GetMatchmakingQueue(f.withToken("unknown"), &pb.GetMatchmakingQueueRequest{})), invalidToken)

		must.Do(f.FindMatch(f.o, &pb.FindMatchRequest{Rules: wanted[0]}))(f)
		f.ok(wait.Receive(f, "the waiting player's seat", found))
		wait.Until(f, "the queue to be empty", func() bool { return len(queue(f.o)) == 0 })
	})
}

func TestRematch(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{Listed: true}, xWins)[0].GetId()
		stream := must.Do(f.Watch(f.o, &pb.WatchRequest{GameId: id, AwaitRematch: true}))(f)
		must.Do(stream.Recv())(f)

		offer := must.Do(f.Rematch(f.x, &pb.RematchRequest{GameId: id}))(f)
		next := offer.GetGame().GetId()
		seen := must.Do(drain(stream, nil))(f)
		if len(seen) != 1 || seen[0].GetRematchGameId() != next || offer.GetMark() != pb.Mark_MARK_O {
			f.Errorf("got offer %v and snapshots %v, want the side O and one snapshot with the rematch", offer, seen)
		}
		third := f.signUp("third")
		f.want(errOf(f.JoinGame(third, &pb.JoinGameRequest{GameId: next})), "FailedPrecondition GAME_FULL")
		theirs, _ := f.listGames(f.o, pb.ListGamesRequest_FILTER_MINE, 0)
		open, _ := f.listGames(f.o, pb.ListGamesRequest_FILTER_OPEN, 0)
		if slices.Contains(append(theirs, open...), next) {
			f.Error("the offer is listed before it is accepted")
		}
		accepted := must.Do(f.Rematch(f.o, &pb.RematchRequest{GameId: id}))(f)
		game := accepted.GetGame()
		movesFirst := accepted.GetMark() == pb.Mark_MARK_X && game.GetTurn() == pb.Mark_MARK_X
		if game.GetId() != next || !movesFirst || !game.GetListed() {
			f.Errorf("got %v, want the side X and the first move in the listed game %s", accepted, next)
		}

		must.Do(f.Resign(f.o, &pb.ResignRequest{GameId: next}))(f)
		declined := must.Do(f.Rematch(f.x, &pb.RematchRequest{GameId: next}))(f).GetGame().GetId()
		must.Do(f.Resign(f.o, &pb.ResignRequest{GameId: declined}))(f)
		for _, player := range []context.Context{f.x, f.o} {
			f.want(errOf(f.Rematch(player, &pb.RematchRequest{GameId: next})), "FailedPrecondition GAME_OVER")
		}
	})
}

func TestConcurrentRematchesCreateOneGame(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId()
		results := f.concurrently(8, func(i int) error {
			return errOf(f.Rematch([]context.Context{f.x, f.o}[i%2], &pb.RematchRequest{GameId: id}))
		})
		if mine, _ := f.listGames(f.o, pb.ListGamesRequest_FILTER_MINE, 0); len(mine) != 2 || results["OK"] != 8 {
			f.Errorf("got %v and %d games in total, want 8 OK and 2 games", results, len(mine))
		}
	})
}

func TestListGamesPagination(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		var want []string
		for i := range 202 {
			created := must.Do(f.CreateGame([]context.Context{f.x, f.o}[i%2], &pb.CreateGameRequest{Listed: true}))(f)
			want = slices.Insert(want, 0, created.GetGame().GetId())
		}
		for size, wantPages := range map[int32]int{0: 5, 101: 2, 999: 2} {
			if got, pages := f.listGames(f.Context(), 0, size); !slices.Equal(got, want) || pages != wantPages {
				f.Errorf("page size %d: got %d games on %d pages, want %d games, newest first, on %d pages",
					size, len(got), pages, len(want), wantPages)
			}
		}
	})
}

func TestCancelRacingWithJoinNeverResignsGame(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for i := range 12 {
			finished := f.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId()
			offer := must.Do(f.Rematch(f.x, &pb.RematchRequest{GameId: finished}))(f).GetGame()
			if !offer.GetSeatReserved() || offer.GetPreviousGameId() != finished {
				f.Fatalf("got offer %v, want a reserved seat and the previous game %s", offer, finished)
			}
			cancel := &pb.ResignRequest{GameId: offer.GetId(), OnlyIfWaiting: true}
			results := f.concurrently(2, func(n int) error {
				if n == i%2 {
					return errOf(f.JoinGame(f.o, &pb.JoinGameRequest{GameId: offer.GetId()}))
				}
				return errOf(f.Resign(f.x, cancel))
			})
			game := f.getGame(f.x, offer.GetId())
			if game.GetStatus() == pb.GameStatus_GAME_STATUS_CANCELLED {
				f.want(errOf(f.Resign(f.x, cancel)), "OK")
			} else {
				f.want(errOf(f.Resign(f.o, cancel)), "FailedPrecondition GAME_FULL")
			}
			started := game.GetTurn() == pb.Mark_MARK_X
			if results["OK"] != 1 || game.GetVersion() != 2 || game.GetSeatReserved() == started {
				f.Errorf("got %v and game %v, want exactly one of the two calls to take effect", results, game)
			}
		}
	})
}
