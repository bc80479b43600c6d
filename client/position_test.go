package client_test

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// scattered is a 4×4 game that X wins. The position is not symmetric, and the moves are not in row order.
var scattered = []engine.Move{
	{Mark: engine.X, Cell: engine.Cell{Row: 3, Col: 1}}, {Mark: engine.O, Cell: engine.Cell{Row: 2, Col: 3}},
	{Mark: engine.X, Cell: engine.Cell{Row: 0, Col: 1}}, {Mark: engine.O, Cell: engine.Cell{Row: 0, Col: 2}},
	{Mark: engine.X, Cell: engine.Cell{Row: 2, Col: 1}}, {Mark: engine.O, Cell: engine.Cell{Row: 1, Col: 0}},
	{Mark: engine.X, Cell: engine.Cell{Row: 1, Col: 1}},
}

// startScattered creates the scattered game with its first three moves as the opening. It also returns a counter of
// the unary calls that the client makes afterward.
func startScattered(t *testing.T) (*client.Client, client.Game, *atomic.Int32) {
	calls := new(atomic.Int32)
	c := signUp(t, serve(t), grpc.WithUnaryInterceptor(func(
		ctx context.Context, method string, req, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker,
		options ...grpc.CallOption,
	) error {
		calls.Add(1)
		return invoke(ctx, method, req, reply, conn, options...)
	}))
	options := client.GameOptions{Rules: client.Rules{Size: 4}, BothSides: true}
	for _, move := range scattered[:3] {
		options.Opening = append(options.Opening, move.Cell)
	}
	game := must.Do(c.CreateGame(wait.Context(t), options))(t).Game
	calls.Store(0)
	return c, game, calls
}

func wantMovesInOrder(t *testing.T, game client.Game) {
	t.Helper()
	must.Equal(t, "the position's moves", must.Do(game.Position())(t).Moves(), scattered[:game.MoveCount])
}

func TestChooserGetsPositionWithoutExtraCalls(t *testing.T) {
	c, _, calls := startScattered(t)
	var turns []client.Game
	choose := func(_ context.Context, game client.Game) (engine.Cell, error) {
		turns = append(turns, game)
		return scattered[game.MoveCount].Cell, nil
	}
	must.NoError(t, c.Play(wait.Context(t), choose, client.PlayOptions{UntilIdle: true, Concurrency: 1}))
	must.Equal(t, "the number of turns", len(turns), 4)
	for _, game := range turns {
		wantMovesInOrder(t, game)
	}
	must.Equal(t, "the number of unary calls", calls.Load(), 0)
}

func TestWatchFetchesMovesOnlyOnce(t *testing.T) {
	c, created, calls := startScattered(t)
	ctx := wait.Context(t)
	var last client.Game
	for game, err := range c.Watch(ctx, created.ID, client.WatchOptions{}) {
		wantMovesInOrder(t, must.Do(game, err)(t))
		if !game.Over() {
			last = must.Do(c.Move(ctx, game, scattered[game.MoveCount].Cell))(t)
			wantMovesInOrder(t, last)
		}
		slices.Reverse(game.Moves) // Modifying the slice must not affect the watch.
	}
	must.Equal(t, "the last position's status", must.Do(last.Position())(t).Status(), engine.XWon)
	must.Equal(t, "the number of calls, including four moves", calls.Load(), 5)

	versions := 0
	for game, err := range c.Watch(ctx, created.ID, client.WatchOptions{FromVersion: 2}) {
		wantMovesInOrder(t, must.Do(game, err)(t))
		versions++
	}
	must.Equal(t, "the number of versions in a replay", versions, 4)
}

func TestPositionRequiresKnownMoveOrder(t *testing.T) {
	c, created, _ := startScattered(t)
	ctx := wait.Context(t)
	moved := must.Do(c.Move(ctx, created, scattered[3].Cell, client.WithDrawOffer(true)))(t)
	must.Equal(t, "the side that offers a draw", moved.DrawOffer, engine.O)
	for _, game := range []client.Game{created, moved, must.Do(c.Game(ctx, created.ID))(t)} {
		if _, err := game.Position(); !errors.Is(err, client.ErrMovesUnknown) {
			t.Errorf("version %d: got %v, want ErrMovesUnknown", game.Version, err)
		}
	}

	game, timed, err := c.History(ctx, created.ID)
	must.NoError(t, err)
	wantMovesInOrder(t, game)
	must.Equal(t, "the last move of the opening", timed[2], client.TimedMove{Move: scattered[2]})
	if timed[3].Move != scattered[3] || timed[3].Took <= 0 {
		t.Errorf("got move %v in %v, want %v in a positive time", timed[3].Move, timed[3].Took, scattered[3])
	}
	wantMovesInOrder(t, must.Do(c.AcceptDraw(ctx, game))(t))
}
