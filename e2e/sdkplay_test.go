package e2e

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func firstFreeCell(_ context.Context, game client.Game) (engine.Cell, error) {
	return game.EmptyCells()[0], nil
}

func TestPlayResumesAfterServerRestart(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	c := s.player("ada")
	for range 10 {
		must.Do(c.CreateGame(ctx, client.GameOptions{BothSides: true}))(t)
	}
	var calls, thinking atomic.Int32
	choose := func(ctx context.Context, game client.Game) (engine.Cell, error) {
		defer thinking.Add(-1)
		if thinking.Add(1) > 3 {
			t.Error("got more than 3 concurrent turns, want at most 3")
		}
		if calls.Add(1) == 25 {
			s.crashAndRestart()
		}
		return firstFreeCell(ctx, game)
	}
	must.NoError(t, c.Play(ctx, choose, client.PlayOptions{Concurrency: 3, UntilIdle: true}))
	for game, err := range c.ListGames(ctx, client.MyGames) {
		if must.Do(game, err)(t).Winner != engine.X {
			t.Errorf("got %v, want a win for X", game.Proto())
		}
	}
	if calls.Load() != 10*7 {
		t.Errorf("got %d calls to choose a move, want 70", calls.Load())
	}
}

func TestTurnContextEndsBeforeDeadlineOrWhenGameEnds(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	c := s.player("ada")
	rules := client.Rules{MoveTimeout: time.Hour}
	game := must.Do(c.CreateGame(ctx, client.GameOptions{BothSides: true, Rules: rules}))(t).Game
	var outcomes []client.Seat
	options := client.PlayOptions{
		UntilIdle: true,
		OnOutcome: func(seat client.Seat) { outcomes = append(outcomes, seat) },
	}
	must.NoError(t, c.Play(ctx, func(turn context.Context, game client.Game) (engine.Cell, error) {
		if deadline, _ := turn.Deadline(); !deadline.Before(game.Deadline) {
			t.Errorf("got the context deadline %v, want it before the game's deadline %v", deadline, game.Deadline)
		}
		must.Do(c.Resign(ctx, game.ID))(t)
		<-turn.Done()
		return engine.Cell{}, turn.Err()
	}, options))
	if len(outcomes) != 1 || outcomes[0].Game.ID != game.ID {
		t.Errorf("got the outcomes %+v, want one, for game %s", outcomes, game.ID)
	}
}

func TestPlayReturnsBotErrors(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	c := s.player("ada")
	must.Do(c.CreateGame(ctx, client.GameOptions{BothSides: true}))(t)
	own := errors.New("the bot's own error")
	for returned, want := range map[error]error{own: own, nil: client.ErrOccupied} {
		choose := func(context.Context, client.Game) (engine.Cell, error) { return engine.Cell{}, returned }
		err := c.Play(ctx, choose, client.PlayOptions{})
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	if err := s.connect().Play(ctx, firstFreeCell, client.PlayOptions{}); !errors.Is(err, client.ErrInvalidToken) {
		t.Errorf("without a token: got %v, want ErrInvalidToken", err)
	}
}
