package client_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
	"github.com/tictactoe/tictactoe/server"
)

func failure[T any](_ T, err error) error { return err }

func serve(t *testing.T) (addr string) {
	config := server.Config{Listen: "127.0.0.1:0", DB: filepath.Join(t.TempDir(), "test.db")}
	s := must.Do(server.New(wait.Context(t), config))(t)
	served := make(chan error)
	go func() { served <- s.Serve(t.Context()) }()
	t.Cleanup(func() { must.NoError(t, wait.Receive(t, "the server to stop", served)) })
	return s.Addr()
}

func connect(t *testing.T, addr string, config client.Config) *client.Client {
	c := must.Do(client.New(addr, config))(t)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func signUp(t *testing.T, addr string, options ...grpc.DialOption) *client.Client {
	c := connect(t, addr, client.Config{DialOptions: options})
	must.Do(c.SignUp(wait.Context(t), "player"))(t)
	return c
}

func TestRemoveEntrantRejectsEmptyPlayerID(t *testing.T) {
	c := signUp(t, serve(t))
	id := must.Do(c.CreateTournament(wait.Context(t), "test", client.TournamentSettings{}, nil))(t).ID
	must.Do(c.JoinTournament(wait.Context(t), id, ""))(t)
	if err := failure(c.RemoveEntrant(wait.Context(t), id, "")); !errors.Is(err, client.ErrInvalidField) {
		t.Errorf("got %v, want ErrInvalidField", err)
	}
	must.Equal(t, "the number of entrants", len(must.Do(c.Tournament(wait.Context(t), id))(t).Standings), 1)
}

// loseReplies lets every call take effect, but replaces every second successful response with an error.
func loseReplies() grpc.DialOption {
	var calls atomic.Int32
	return grpc.WithUnaryInterceptor(func(
		ctx context.Context, method string, req, reply any, cc *grpc.ClientConn, invoke grpc.UnaryInvoker,
		opts ...grpc.CallOption,
	) error {
		if err := invoke(ctx, method, req, reply, cc, opts...); err != nil || calls.Add(1)%2 == 0 {
			return err
		}
		return status.Error(codes.Unavailable, "the reply was lost")
	})
}

func TestCallsAreIdempotentWhenResponsesAreLost(t *testing.T) {
	addr := serve(t)
	ctx := wait.Context(t)
	var wg sync.WaitGroup
	defer wg.Wait()
	for range 2 {
		c := signUp(t, addr, loseReplies())
		wg.Go(func() {
			defer testenv.Recover(t)
			seat := must.Do(c.FindMatch(ctx, client.Rules{}))(t)
			var last client.Game
			for game, err := range c.Watch(ctx, seat.Game.ID, client.WatchOptions{}) {
				last = must.Do(game, err)(t)
				if game.Turn == seat.Mark {
					must.Do(c.Move(ctx, game, game.EmptyCells()[0]))(t)
				}
			}
			must.Do(c.Rematch(ctx, last.ID))(t)
			must.Do(c.CreateGame(ctx, client.GameOptions{}))(t)
			games := 0
			for _, err := range c.ListGames(ctx, client.MyGames) {
				must.NoError(t, err)
				games++
			}
			got := fmt.Sprint(last.Rows, last.Winner, last.Status, last.Ending, last.WinningLine, games)
			if want := "[XOX OXO X..] X X won line [a3 b2 c1] 3"; got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func TestErrors(t *testing.T) {
	addr, ctx := serve(t), wait.Context(t)
	x, o, stranger := signUp(t, addr), signUp(t, addr), signUp(t, addr)
	open := must.Do(x.CreateGame(ctx, client.GameOptions{}))(t).Game
	over := must.Do(x.Resign(ctx, must.Do(x.CreateGame(ctx, client.GameOptions{BothSides: true}))(t).Game.ID))(t)
	before := must.Do(o.JoinGame(ctx, must.Do(x.CreateGame(ctx, client.GameOptions{}))(t).Game.ID))(t).Game
	live := must.Do(x.Move(ctx, before, engine.Cell{}))(t)
	var watchErr error
	for _, err := range x.Watch(ctx, live.ID, client.WatchOptions{FromVersion: 9}) {
		watchErr = err
	}
	invalid := failure(x.CreateGame(ctx, client.GameOptions{Rules: client.Rules{Size: math.MaxInt - 1}}))

	for want, got := range map[error]error{
		engine.ErrOffBoard:        failure(o.Move(ctx, live, engine.Cell{Row: math.MinInt, Col: 1})),
		client.ErrOccupied:        failure(o.Move(ctx, live, engine.Cell{})),
		client.ErrOutOfTurn:       failure(x.Move(ctx, live, engine.Cell{Row: 1})),
		client.ErrGameOver:        failure(x.Move(ctx, over, engine.Cell{})),
		client.ErrStaleMove:       failure(x.Move(ctx, before, engine.Cell{Row: 1})),
		client.ErrWaiting:         failure(x.Move(ctx, open, engine.Cell{})),
		client.ErrNotYourSeat:     failure(stranger.Resign(ctx, live.ID)),
		client.ErrGameFull:        failure(stranger.JoinGame(ctx, live.ID)),
		client.ErrGameNotFinished: failure(x.Rematch(ctx, live.ID)),
		client.ErrGameNotFound:    failure(x.Game(ctx, "none")),
		client.ErrInvalidToken:    failure(connect(t, addr, client.Config{Token: "forged"}).Game(ctx, live.ID)),
		client.ErrUnknownVersion:  watchErr,
		client.ErrInvalidField:    invalid,
	} {
		if !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	e, _ := errors.AsType[*client.Error](invalid)
	if e.Field != "rules.size" || e.Reason != "INVALID_FIELD" || status.Code(invalid) != codes.InvalidArgument {
		t.Errorf("got %#v, want INVALID_FIELD for rules.size with the code InvalidArgument", e)
	}
}

func TestWrongAddressFailsWithoutRetry(t *testing.T) {
	config := server.Config{Listen: "127.0.0.1:0", DB: filepath.Join(t.TempDir(), "test.db")}
	s := must.Do(server.New(wait.Context(t), config))(t)
	must.NoError(t, s.Close())
	_, err := connect(t, s.Addr(), client.Config{}).SignUp(wait.Context(t), "player")
	want := "cannot reach the server at " + s.Addr()
	if !errors.Is(err, client.ErrUnavailable) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want ErrUnavailable with the message %q", err, want)
	}
}

func TestRenameReplaceTokenAndDeletePlayer(t *testing.T) {
	addr, ctx := serve(t), wait.Context(t)
	c := signUp(t, addr, loseReplies())
	thief := connect(t, addr, client.Config{Token: c.Token()})
	if must.Do(c.RenamePlayer(ctx, "bo"))(t) != must.Do(thief.Player(ctx))(t) {
		t.Error("another client of the same player does not see the new name")
	}
	errDisk := errors.New("the disk is full")
	err := c.ReplaceToken(ctx, func(string) error { return errDisk })
	if !errors.Is(err, errDisk) || c.Token() != thief.Token() {
		t.Errorf("ReplaceToken with a failing save: got %v, want %v and an unchanged token", err, errDisk)
	}

	var saved string
	id := must.Do(c.CreateGame(ctx, client.GameOptions{BothSides: true}))(t).Game.ID
	for game, err := range c.Watch(ctx, id, client.WatchOptions{}) {
		if !must.Do(game, err)(t).Over() {
			must.NoError(t, c.ReplaceToken(ctx, func(token string) error {
				saved = token
				return nil
			}))
			must.Do(c.Resign(ctx, id))(t)
		}
	}
	if _, err := thief.Player(ctx); !errors.Is(err, client.ErrInvalidToken) || saved != c.Token() {
		t.Errorf("call with the old token: got %v, want ErrInvalidToken and the new token saved", err)
	}

	must.NoError(t, c.DeletePlayer(ctx))
	if err := c.DeletePlayer(ctx); !errors.Is(err, client.ErrInvalidToken) {
		t.Errorf("second DeletePlayer: got %v, want ErrInvalidToken", err)
	}
}
