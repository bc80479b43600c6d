package referee

import (
	"context"
	"crypto/sha256"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/store/sqlite"
)

var (
	px = &match.Player{ID: "x", Name: "x"}
	po = &match.Player{ID: "o", Name: "o"}

	errDisk = errors.New("the disk failed")
)

func rules(timeout time.Duration) match.Rules {
	return match.Rules{Size: 3, WinLength: 3, MoveTimeout: timeout}
}

// A fixture is a referee on real SQLite, in a bubble where time is free.
type fixture struct {
	*testing.T
	*Referee
	db      store.Store
	stop    func()
	healthy atomic.Bool
	// around, if set, stands between the batcher and each commit.
	around atomic.Pointer[func(commit func()) error]
}

func withFixture(t *testing.T, test func(*fixture)) {
	synctest.Test(t, func(t *testing.T) {
		db, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "test.db"))
		f := &fixture{T: t, db: db}
		f.ok(err)
		defer db.Close()
		f.start()
		defer func() { f.stop() }()
		for _, p := range []*match.Player{px, po} {
			f.ok(f.write(store.AddPlayer{Player: p, Token: sha256.Sum256([]byte(p.ID))}))
		}
		test(f)
	})
}

type intercepted struct {
	store.Store
	f *fixture
}

func (s intercepted) Commit(writes []store.Write) (applied []bool, err error) {
	commit := func() { applied, err = s.Store.Commit(writes) }
	if around := s.f.around.Load(); around == nil {
		commit()
	} else if err := (*around)(commit); err != nil {
		return nil, err
	}
	return applied, err
}

func (f *fixture) intercept(around func(commit func()) error) { f.around.Store(&around) }

// start runs a new referee, with an empty memory.
func (f *fixture) start() {
	writer := store.NewBatcher(intercepted{f.db, f})
	f.healthy.Store(true)
	r := New(Config{Store: f.db, Writer: writer, Log: slog.New(slog.DiscardHandler), OnHealth: f.healthy.Store})
	ctx, cancel := context.WithCancel(f.Context())
	var wg sync.WaitGroup
	wg.Go(func() { r.Run(ctx) })
	f.Referee, f.stop = r, func() { cancel(); wg.Wait(); writer.Close() }
	synctest.Wait()
}

func (f *fixture) restartAfter(downtime time.Duration) {
	f.stop()
	time.Sleep(downtime)
	f.start()
}

func (f *fixture) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// newGame starts a game, and plays along its top row.
func (f *fixture) newGame(timeout time.Duration, moves int) match.ID {
	f.Helper()
	s, err := f.Create(f.Context(), px, "", match.Setup{Rules: rules(timeout), Seats: match.Seats{X: px, O: po}})
	f.ok(err)
	for i := range moves {
		_, err := f.Do(f.Context(), s.ID, moveNumber(i+1))
		f.ok(err)
	}
	return s.ID
}

func moveNumber(n int) match.Move {
	return match.Move{By: []*match.Player{po, px}[n%2], Cell: engine.Cell{Row: (n - 1) / 3, Col: (n - 1) % 3}, Number: n}
}

// after returns a game once some time has passed.
func (f *fixture) after(d time.Duration, id match.ID) *match.Match {
	f.Helper()
	time.Sleep(d)
	synctest.Wait()
	m, err := f.Get(f.Context(), id)
	f.ok(err)
	return m
}

// wantTimeoutIn checks that a game is lost on time after d, and no sooner.
func (f *fixture) wantTimeoutIn(d time.Duration, id match.ID) {
	f.Helper()
	if f.after(d-time.Millisecond, id).Over() {
		f.Fatalf("the game ended before %v had passed", d)
	}
	if m := f.after(3*sweepInterval, id); m.Ending != match.Timeout {
		f.Fatalf("after %v the game's result is %+v", d, m.Result)
	}
}

// follow returns the versions that a watcher sees from now on.
func (f *fixture) follow(id match.ID) <-chan int {
	w, err := f.Watch(f.Context(), id, f.after(0, id).Version, false)
	f.ok(err)
	versions := make(chan int, 16)
	go func() {
		defer w.Close()
		for {
			s, err := w.Next(f.Context(), nil)
			if err != nil {
				return
			}
			versions <- s.Version
		}
	}()
	return versions
}
