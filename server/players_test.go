package server_test

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"testing"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
	"github.com/tictactoe/tictactoe/server"
)

const invalidToken = "Unauthenticated INVALID_TOKEN"

func (f *fixture) playerOf(ctx context.Context) *pb.Player {
	return must.Do(f.GetPlayer(ctx, &pb.GetPlayerRequest{}))(f).GetPlayer()
}

func (f *fixture) wantToken(ctx context.Context, want string) {
	f.Helper()
	for range f.conn.conns {
		f.want(failure(f.GetPlayer(ctx, &pb.GetPlayerRequest{})), want)
	}
}

func (f *fixture) successor(ctx context.Context) context.Context {
	return f.withToken(must.Do(f.ReplaceToken(ctx, &pb.ReplaceTokenRequest{}))(f).GetToken())
}

// awaitErasure waits until the log says that a player's name is erased, and wants no row to hold it.
func (f *fixture) awaitErasure(p *pb.Player) {
	f.Helper()
	wait.Until(f, "the name to be erased", func() bool { return f.log.count("name erased", p.GetId()) > 0 })
	// A short name may be part of a random id by chance, so it is looked for as a whole word.
	spellings := regexp.QuoteMeta(p.GetName()) + `|` + regexp.QuoteMeta(names.Fold(p.GetName()))
	name := regexp.MustCompile(`(?i)\b(` + spellings + `)\b`)
	must.Equal(f, "the tables that hold the name", testenv.TablesMatching(f, f.openDB(), name), nil)
	must.Equal(f, "the mentions of the name in the log", name.FindAllString(f.log.text(), -1), nil)
}

func TestANewNameIsForTheSeatsToCome(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		before := f.newGame(&pb.CreateGameRequest{}, "a1 b1 a2 b2 a3")[0].GetId()
		f.wantToken(f.x, "OK")
		f.want(failure(f.RenamePlayer(f.x, &pb.RenamePlayerRequest{Name: "\u3164"})), "InvalidArgument INVALID_FIELD name")
		names := []string{
			must.Do(f.RenamePlayer(f.x, &pb.RenamePlayerRequest{Name: " Rene\u0301 "}))(f).GetPlayer().GetName(),
			must.Do(f.CreateGame(f.x, &pb.CreateGameRequest{}))(f).GetGame().GetX().GetName(),
			must.Do(f.Rematch(f.x, &pb.RematchRequest{GameId: before}))(f).GetGame().GetO().GetName(),
			must.Do(f.GetStatus(f.x, &pb.GetStatusRequest{GameId: before}))(f).GetGame().GetX().GetName(),
		}
		f.restart()
		if names = append(names, f.playerOf(f.x).GetName()); !slices.Equal(names, []string{"René", "René", "René", "first", "René"}) {
			f.Errorf("the names are %+q", names)
		}
	})
}

func TestTheFirstUseOfANewTokenEndsAllOthers(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{}, "")[0].GetId()
		lost, next := f.successor(f.x), f.successor(f.x)
		ended := make(chan error, 4)
		for i := range 2 {
			stream := must.Do(f.Watch(f.x, &pb.WatchRequest{GameId: id}))(f)
			must.Do(stream.Recv())(f)
			go func() { ended <- failure(stream.Recv()) }()
			go func() { ended <- failure(f.FindMatch(f.x, &pb.FindMatchRequest{RequestId: fmt.Sprint(i)})) }()
		}
		f.wantToken(f.x, "OK")

		f.wantToken(next, "OK")
		for range cap(ended) {
			f.want(<-ended, invalidToken)
		}
		f.wantToken(f.x, invalidToken)
		f.wantToken(lost, invalidToken)
		f.restart()
		f.wantToken(f.x, invalidToken)
		must.Do(f.Move(next, move(id, "a1", 1)))(f)
	})
}

func TestOfRivalNewTokensOneSurvives(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		rivals := make([]context.Context, 16)
		f.atOnce(len(rivals), func(i int) error {
			rivals[i] = f.successor(f.x)
			return nil
		})
		verdicts := f.atOnce(len(rivals), func(i int) error { return failure(f.ReplaceToken(rivals[i], &pb.ReplaceTokenRequest{})) })
		if verdicts["OK"] != 1 || verdicts[invalidToken] != len(rivals)-1 {
			f.Errorf("got %v", verdicts)
		}
	})
}

func TestNoServerStreamsADeletedPlayersNameWithALaterMove(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{}, "a1 b1")[0].GetId()
		var streams []pb.TicTacToe_WatchClient
		for range 2 { // There is one on each server.
			streams = append(streams, must.Do(f.Watch(f.Context(), &pb.WatchRequest{GameId: id}))(f))
		}
		for _, stream := range streams {
			must.Do(stream.Recv())(f)
		}
		must.Do(f.DeletePlayer(f.o, &pb.DeletePlayerRequest{}))(f)
		_, _ = f.Move(f.x, move(id, "a2", 3)) // If the resignation comes first, that is the next snapshot.
		for _, stream := range streams {
			must.Equal(f, "the name in the next snapshot", must.Do(stream.Recv())(f).GetGame().GetO().GetName(), "")
		}
	})
}

func TestADeletedPlayerResignsAndIsNamedNowhere(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		gone := f.playerOf(f.o)
		f.newGame(&pb.CreateGameRequest{}, "a1 b1 a2 b2 a3")
		live := f.newGame(&pb.CreateGameRequest{}, "a1")[0].GetId()
		long := f.newGame(&pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(12))}}, "")[0].GetId()
		for i := range 110 {
			must.Do(f.Move([]context.Context{f.x, f.o}[i%2], &pb.MoveRequest{GameId: long, Row: new(int32(i / 11)), Col: new(int32(i % 11))}))(f)
		}
		must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: long}))(f)
		open := must.Do(f.CreateGame(f.o, &pb.CreateGameRequest{Listed: true}))(f).GetGame().GetId()
		for range 2 { // Each server now has the name in memory.
			must.Do(f.ListGames(f.x, &pb.ListGamesRequest{Filter: pb.ListGamesRequest_FILTER_MINE}))(f)
		}
		stream := must.Do(f.Watch(f.x, &pb.WatchRequest{GameId: live}))(f)
		must.Do(stream.Recv())(f)
		spare := f.successor(f.o)

		must.Do(f.DeletePlayer(f.o, &pb.DeletePlayerRequest{}))(f)
		f.want(failure(f.DeletePlayer(f.o, &pb.DeletePlayerRequest{})), invalidToken)
		f.wantToken(spare, invalidToken)
		if game := must.Do(stream.Recv())(f).GetGame(); game.GetStatus() != pb.GameStatus_GAME_STATUS_X_WON {
			f.Errorf("the opponent saw %v", game)
		}
		f.awaitErasure(gone)

		var shown []*pb.Game
		for range 2 {
			shown = append(shown, must.Do(f.ListGames(f.x, &pb.ListGamesRequest{Filter: pb.ListGamesRequest_FILTER_MINE}))(f).GetGames()...)
		}
		for _, game := range shown {
			versions := must.Do(drain(f.Watch(f.x, &pb.WatchRequest{GameId: game.GetId(), AfterVersion: new(int32(1))})))(f)
			for _, v := range append(versions, game) {
				if v.GetO().GetName() != "" || v.GetO().GetId() != gone.GetId() || v.GetX().GetName() != "first" {
					f.Fatalf("a snapshot is %v", v)
				}
			}
		}
		if status := must.Do(f.GetStatus(f.x, &pb.GetStatusRequest{GameId: open}))(f).GetStatus(); len(shown) != 6 || status != pb.GameStatus_GAME_STATUS_CANCELLED {
			f.Errorf("two lists held %d games, and the open one is %v", len(shown), status)
		}
	})
}

func TestAnInstallationHasOneID(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		idOf := func(f *fixture) string {
			return must.Do(f.GetServerInfo(f.Context(), &pb.GetServerInfoRequest{}))(f).GetInstallationId()
		}
		ids := []string{idOf(f), idOf(f)}
		f.restart()
		if ids = slices.Compact(append(ids, idOf(f), idOf(newFixture(f.TB, server.Config{})))); len(ids) != 2 || ids[0] == "" {
			f.Errorf("the ids are %q", ids)
		}
	})
}

func TestTheComputerCanBeTurnedOff(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	req := &pb.CreateGameRequest{Opponent: &pb.CreateGameRequest_Computer{Computer: pb.ComputerLevel_COMPUTER_LEVEL_EASY}, RequestId: "before"}
	id := must.Do(f.CreateGame(f.x, req))(t).GetGame().GetId()
	f.config.NoComputer = true
	f.restart()

	must.Do(f.CreateGame(f.x, req))(t) // It is a repeat.
	must.Do(f.Move(f.x, move(id, "a1", 1)))(t)
	must.Do(must.Do(f.Watch(f.x, &pb.WatchRequest{GameId: id, AfterVersion: new(int32(2))}))(t).Recv())(t)
	must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: id}))(t)
	req.RequestId = "after"
	f.want(failure(f.CreateGame(f.x, req)), "FailedPrecondition COMPUTER_DISABLED")
	f.want(failure(f.Rematch(f.x, &pb.RematchRequest{GameId: id})), "FailedPrecondition COMPUTER_DISABLED")
	f.want(failure(f.Analyze(f.x, &pb.AnalyzeRequest{GameId: id})), "FailedPrecondition COMPUTER_DISABLED")
	if !must.Do(f.GetServerInfo(f.x, &pb.GetServerInfoRequest{}))(t).GetComputerDisabled() {
		f.Error("the server does not say so")
	}
}
