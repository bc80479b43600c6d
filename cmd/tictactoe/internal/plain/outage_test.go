package plain

import (
	"context"
	"fmt"
	"iter"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// A scriptedGame is a game whose Watch runs a function.
type scriptedGame struct {
	play.Game
	script iter.Seq2[play.Position, error]
}

func (g scriptedGame) Watch(context.Context, bool) iter.Seq2[play.Position, error] { return g.script }

// A transcript is a strings.Builder that is safe for concurrent writes.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func TestRemainingTimeIsNotPrintedDuringOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		out, conn := &transcript{}, &play.Connection{Client: &client.Client{}}
		conn.Listen(func(err error) { fmt.Fprintln(out, "error:", err) })
		game := client.Game{
			Version: 2, X: client.Player{ID: "1", Name: "ada"}, O: client.Player{ID: "2", Name: "bo"},
			Turn: engine.X, Deadline: time.Now().Add(time.Minute),
		}
		script := func(yield func(play.Position, error) bool) {
			yield(play.PositionFor(game, engine.None), nil)
			time.Sleep(time.Second)
			conn.Report(client.ErrUnavailable)
			time.Sleep(10 * time.Second)
			game.Version, game.Turn = 3, engine.O
			yield(play.PositionFor(game, engine.None), nil)
			time.Sleep(100 * time.Millisecond)
			conn.Report(nil)
			time.Sleep(5 * time.Second)
			cancel()
		}
		console := Console{Out: out, Err: out}
		must.NoError(t, console.Play(ctx, scriptedGame{script: script}, play.Options{Connection: conn}))
		must.Equal(t, "the lines after the board", strings.Split(out.text.String(), "\n")[2:], []string{
			"ada (X) to move. 1:00 left.",
			"error: server unavailable",
			"The remaining time cannot be shown, but it may still be running on the server.",
			"bo (O) to move.",
			"error: <nil>",
			"bo (O) to move. 0:49 left.",
			"",
		})
	})
}
