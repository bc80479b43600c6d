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
)

func (f *fixture) playerOf(ctx context.Context) *pb.Player {
	return must.Do(f.GetPlayer(ctx, &pb.GetPlayerRequest{}))(f).GetPlayer()
}

// wantToken checks the errorSummary of a call with ctx's token on every server.
func (f *fixture) wantToken(ctx context.Context, want string) {
	f.Helper()
	for range f.conn.conns {
		f.want(errOf(f.GetPlayer(ctx, &pb.GetPlayerRequest{})), want)
	}
}

// replacementToken calls ReplaceToken, and returns a context with the new token, which has not been used yet.
func (f *fixture) replacementToken(ctx context.Context) context.Context {
	return f.withToken(must.Do(f.ReplaceToken(ctx, &pb.ReplaceTokenRequest{}))(f).GetToken())
}

// awaitErasure waits until a server logs that a player's name was erased. It then checks that the name appears in no
// table and in no log line.
func (f *fixture) awaitErasure(p *pb.Player) {
	f.Helper()
	wait.Until(f, "the name to be erased", func() bool { return f.log.count("name erased", p.GetId()) > 0 })
	// A short name can occur in a random id by chance, so match only whole words.
	spellings := regexp.QuoteMeta(p.GetName()) + `|` + regexp.QuoteMeta(names.Fold(p.GetName()))
	name := regexp.MustCompile(`(?i)\b(` + spellings + `)\b`)
	must.Equal(f, "the tables that contain the name", testenv.TablesMatching(f, f.openDB(), name), nil)
	must.Equal(f, "the mentions of the name in the log", name.FindAllString(f.log.text(), -1), nil)
}

func TestRenameAppliesOnlyToLaterGames(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		before := f.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId()
		f.wantToken(f.x, "OK")
		f.want(errOf(f.RenamePlayer(f.x, &pb.RenamePlayerRequest{Name: "\u3164"})), invalidField+"name")
		names := []string{
			must.Do(f.RenamePlayer(f.x, &pb.RenamePlayerRequest{Name: " Rene\u0301 "}))(f).GetPlayer().GetName(),
			f.createGame(f.x, &pb.CreateGameRequest{}).GetX().GetName(),
			must.Do(f.Rematch(f.x, &pb.RematchRequest{GameId: before}))(f).GetGame().GetO().GetName(),
			f.getGame(f.x, before).GetX().GetName(),
		}
		f.restart()
		names = append(names, f.playerOf(f.x).GetName())
		if want := []string{"René", "René", "René", "first", "René"}; !slices.Equal(names, want) {
			f.Errorf("got names %+q, want %+q", names, want)
		}
	})
}

func TestFirstUseOfNewTokenRevokesAllOthers(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{}, "")[0].GetId()
		lost, next := f.replacementToken(f.x), f.replacementToken(f.x)
		ended := make(chan error, 4)
		for i := range 2 {
			stream := must.Do(f.Watch(f.x, &pb.WatchRequest{GameId: id}))(f)
			must.Do(stream.Recv())(f)
			go func() { ended <- errOf(stream.Recv()) }()
			go func() { ended <- errOf(f.FindMatch(f.x, &pb.FindMatchRequest{RequestId: fmt.Sprint(i)})) }()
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

func TestOnlyOneConcurrentReplacementTokenStaysValid(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		tokens := make([]context.Context, 16)
		f.concurrently(len(tokens), func(i int) error {
			tokens[i] = f.replacementToken(f.x)
			return nil
		})
		results := f.concurrently(len(tokens), func(i int) error {
			return errOf(f.ReplaceToken(tokens[i], &pb.ReplaceTokenRequest{}))
		})
		if results["OK"] != 1 || results[invalidToken] != len(tokens)-1 {
			f.Errorf("got %v, want one OK and INVALID_TOKEN for the rest", results)
		}
	})
}

func TestSnapshotsAfterDeletionOmitPlayerName(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{}, "a1 b1")[0].GetId()
		var streams []pb.TicTacToe_WatchClient
		for range 2 { // On PostgreSQL, this opens one stream on each server.
			streams = append(streams, must.Do(f.Watch(f.Context(), &pb.WatchRequest{GameId: id}))(f))
		}
		for _, stream := range streams {
			must.Do(stream.Recv())(f)
		}
		must.Do(f.DeletePlayer(f.o, &pb.DeletePlayerRequest{}))(f)
		// The move fails if the deleted player's resignation is stored first. Either one produces the next snapshot.
		_, _ = f.Move(f.x, move(id, "a2", 3))
		for _, stream := range streams {
			must.Equal(f, "the name in the next snapshot", must.Do(stream.Recv())(f).GetGame().GetO().GetName(), "")
		}
	})
}

func TestDeletedPlayerResignsAndNameIsErased(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		deleted := f.playerOf(f.o)
		f.newGame(&pb.CreateGameRequest{}, xWins)
		live := f.newGame(&pb.CreateGameRequest{}, "a1")[0].GetId()
		long := f.newGame(&pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(12))}}, "")[0].GetId()
		for i := range 110 {
			req := &pb.MoveRequest{GameId: long, Row: new(int32(i / 11)), Col: new(int32(i % 11))}
			must.Do(f.Move([]context.Context{f.x, f.o}[i%2], req))(f)
		}
		must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: long}))(f)
		open := f.createGame(f.o, &pb.CreateGameRequest{Listed: true}).GetId()
		listMine := &pb.ListGamesRequest{Filter: pb.ListGamesRequest_FILTER_MINE}
		for range 2 { // Make each server cache the name.
			must.Do(f.ListGames(f.x, listMine))(f)
		}
		stream := must.Do(f.Watch(f.x, &pb.WatchRequest{GameId: live}))(f)
		must.Do(stream.Recv())(f)
		spare := f.replacementToken(f.o)

		must.Do(f.DeletePlayer(f.o, &pb.DeletePlayerRequest{}))(f)
		f.want(errOf(f.DeletePlayer(f.o, &pb.DeletePlayerRequest{})), invalidToken)
		f.wantToken(spare, invalidToken)
		if game := must.Do(stream.Recv())(f).GetGame(); game.GetStatus() != pb.GameStatus_GAME_STATUS_X_WON {
			f.Errorf("the opponent's stream: got %v, want a win for X", game)
		}
		f.awaitErasure(deleted)

		var shown []*pb.Game
		for range 2 {
			shown = append(shown, must.Do(f.ListGames(f.x, listMine))(f).GetGames()...)
		}
		for _, game := range shown {
			req := &pb.WatchRequest{GameId: game.GetId(), AfterVersion: new(int32(1))}
			versions := must.Do(drain(f.Watch(f.x, req)))(f)
			for _, v := range append(versions, game) {
				if v.GetO().GetName() != "" || v.GetO().GetId() != deleted.GetId() || v.GetX().GetName() != "first" {
					f.Fatalf("got snapshot %v, want O with an id but no name, and X unchanged", v)
				}
			}
		}
		status := must.Do(f.GetStatus(f.x, &pb.GetStatusRequest{GameId: open}))(f).GetStatus()
		if len(shown) != 6 || status != pb.GameStatus_GAME_STATUS_CANCELLED {
			f.Errorf("got %d games in two lists and %v for the open game, want 6 and canceled", len(shown), status)
		}
	})
}
