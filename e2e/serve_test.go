package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestServePrintsAddressesAndStartupErrors(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	db := s.file()
	wantIn(t, s.text(), s.addr, s.http, db, "--listen :")

	unusable := filepath.Join(db, "below a file")
	for want, args := range map[string][]string{
		"already in use; choose another address with --listen": {"--listen", s.addr},
		"already in use; choose another address with --http":   {"--listen", testenv.FreeAddr(t), "--http", s.http},
		"another server is using it":                           {"--listen", testenv.FreeAddr(t), "--db", db},
		"not a directory":                                      {"--listen", testenv.FreeAddr(t), "--db", unusable},
	} {
		got := newAccount(t).run(1, append([]string{"serve", "--http", "off"}, args...)...)
		if !strings.Contains(got, want) || strings.Count(got, "\n") != 1 {
			t.Errorf("got %q, want one line with %q", got, want)
		}
	}
}

func TestGamesTokensAndDeadlinesSurviveCrash(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	c := s.player("ada")
	game := must.Do(c.CreateGame(ctx, client.GameOptions{BothSides: true}))(t).Game
	game = must.Do(c.Move(ctx, game, engine.Cell{}))(t)
	options := client.GameOptions{BothSides: true, Rules: client.Rules{MoveTimeout: time.Second}}
	timed := must.Do(c.CreateGame(ctx, options))(t).Game
	s.crashAndRestart()

	must.Equal(t, "the game after the crash", must.Do(c.Game(ctx, game.ID))(t).Proto(), game.Proto())
	must.Do(c.Move(ctx, game, engine.Cell{Row: 1}))(t)
	for g, err := range c.Watch(ctx, timed.ID, client.WatchOptions{}) {
		timed = must.Do(g, err)(t)
	}
	if timed.Ending != client.ByTimeout {
		t.Errorf("got %v, want a game that ended by timeout", timed.Proto())
	}
}

// race makes n concurrent calls. It checks that one succeeds and that all others fail with loserErr, and returns the
// index of the call that succeeded.
func race(t *testing.T, n int, loserErr error, call func(i int) error) (winner int) {
	t.Helper()
	results := make([]error, n)
	inParallel(t, n, func(i int) { results[i] = call(i) })
	winners := 0
	for i, err := range results {
		if err == nil {
			winner, winners = i, winners+1
		} else if !errors.Is(err, loserErr) {
			t.Errorf("call %d: got %v, want %v", i, err, loserErr)
		}
	}
	if winners != 1 {
		t.Fatalf("got %d successful calls, want 1", winners)
	}
	return winner
}

func TestExactlyOneConcurrentJoinOrMoveSucceeds(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	host, guests := s.player("host"), make([]*client.Client, 9)
	for i := range guests {
		guests[i] = s.player("guest")
	}
	for range 20 {
		id := must.Do(host.CreateGame(ctx, client.GameOptions{Mark: engine.O}))(t).Game.ID
		x := guests[race(t, 9, client.ErrGameFull, func(i int) error {
			_, err := guests[i].JoinGame(ctx, id)
			return err
		})]
		game := must.Do(x.Game(ctx, id))(t)
		cell := race(t, 9, client.ErrStaleMove, func(i int) error {
			_, err := x.Move(ctx, game, game.EmptyCells()[i])
			return err
		})
		if got := must.Do(x.Game(ctx, id))(t); got.Version != 3 || got.LastMove.Cell != game.EmptyCells()[cell] {
			t.Fatalf("got %v, want version 3 with the move of call %d", got.Proto(), cell)
		}
	}
}

func TestStalledWatcherDoesNotBlockMovesOrShutdown(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	c := s.player("ada")
	game := must.Do(c.CreateGame(ctx, client.GameOptions{BothSides: true, Rules: client.Rules{Size: 64}}))(t).Game
	req := &pb.WatchRequest{GameId: game.ID, AfterVersion: new(int32(0))}
	resumes, stuck := must.Do(s.raw().Watch(ctx, req))(t), must.Do(s.raw().Watch(ctx, req))(t)
	must.Do(stuck.Recv())(t)

	// These moves produce 2 MB of snapshots, which is far more than the stalled streams can buffer.
	const moves = 500
	for g, err := range c.Watch(ctx, game.ID, client.WatchOptions{}) {
		if must.Do(g, err)(t).MoveCount == moves {
			break
		}
		must.Do(c.Move(ctx, g, engine.Cell{Row: g.MoveCount / 64, Col: g.MoveCount % 64}))(t)
	}
	for version := range int32(moves + 1) {
		if got := must.Do(resumes.Recv())(t).GetGame().GetVersion(); got != version+1 {
			t.Fatalf("the watcher that resumed reading got version %d, want %d", got, version+1)
		}
	}

	s.signal(syscall.SIGTERM) // A stalled watcher must not block shutdown either.
	s.wait(0)
	if _, err := os.Stat(s.file() + "-wal"); err == nil {
		t.Error("the write-ahead log still exists, so the database was not closed")
	}
}
