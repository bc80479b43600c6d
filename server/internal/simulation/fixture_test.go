// Package simulation tests the core as a whole: any number of servers over one real
// SQLite store, in a bubble where time is free and nothing happens by chance.
package simulation

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/think"
	"github.com/tictactoe/tictactoe/server/internal/core"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/store/sqlite"
	"github.com/tictactoe/tictactoe/server/internal/tournaments"
)

var (
	px = &match.Player{ID: "x", Name: "x"}
	po = &match.Player{ID: "o", Name: "o"}

	errDisk = fmt.Errorf("%w: the disk failed", store.ErrUnavailable)
)

// sweep is long enough for a game that is due to be attended to.
const sweep = 600 * time.Millisecond

func rules(timeout time.Duration) match.Rules {
	return match.Rules{Size: 3, WinLength: 3, MoveTimeout: timeout}
}

// A database is a store whose commits a test can delay or fail. Like PostgreSQL it
// takes them in turn from any server, and may tell each of what the others store.
type database struct {
	*testing.T
	path   string
	store  store.Store
	shared bool
	turn   chan struct{}
	// around, if set, stands between a batcher and each commit.
	around    atomic.Pointer[func(commit func()) error]
	listeners sync.Map
	deaf      atomic.Bool
	// leases has the time at which each lease was last renewed, and keepLeases stops servers from releasing them.
	leases     sync.Map
	keepLeases atomic.Bool
	// writes counts all writes, and largest is the most that have shared a commit.
	writes, largest atomic.Int64
	// search is the computer's, in servers that start from now on.
	search think.Search
	log    *slog.Logger
	// retention is for the same servers.
	retention time.Duration
}

func withDatabase(t *testing.T, shared bool, test func(*database)) {
	synctest.Test(t, func(t *testing.T) {
		db := &database{T: t, path: filepath.Join(t.TempDir(), "test.db"), shared: shared, turn: make(chan struct{}, 1), search: bot.Player.Move}
		db.log = slog.New(slog.DiscardHandler)
		db.open()
		for _, p := range []*match.Player{px, po} {
			insert := store.InsertPlayer(p, time.Now())
			_, err := db.store.Reader().DB.Exec(insert.Statement.SQL, insert.Args...)
			db.ok(err)
		}
		t.Cleanup(func() { db.ok(db.store.Close()) })
		test(db)
	})
}

func (db *database) open() {
	var err error
	db.store, err = sqlite.Open(db.Context(), db.path, slog.New(slog.DiscardHandler))
	db.ok(err)
}

func withServer(t *testing.T, test func(*server)) {
	withDatabase(t, false, func(db *database) { test(db.newServer()) })
}

func withTwoServers(t *testing.T, test func(a, b *server)) {
	withDatabase(t, true, func(db *database) { test(db.newServer(), db.newServer()) })
}

func (db *database) ok(err error) {
	db.Helper()
	must.NoError(db, err)
}

func (db *database) intercept(around func(commit func()) error) { db.around.Store(&around) }

func (db *database) Commit(writes []store.Write, tolerance time.Duration) (applied []bool, err error) {
	db.turn <- struct{}{}
	defer func() { <-db.turn }()
	db.largest.Store(max(db.largest.Load(), int64(len(writes))))
	db.writes.Add(int64(len(writes)))
	commit := func() { applied, err = db.store.Commit(writes, tolerance) }
	if around := db.around.Load(); around == nil {
		commit()
	} else if err := (*around)(commit); err != nil {
		return nil, err
	}
	for i, ok := range applied {
		if ok && !db.deaf.Load() {
			for _, hint := range writes[i].Hints {
				db.notify(hint)
			}
		}
	}
	return applied, err
}

func (db *database) notify(hint string) {
	for _, heard := range db.listeners.Range {
		heard.(func(string))(hint)
	}
}

// holdLock keeps every commit waiting for a time, as another process could.
func (db *database) holdLock(d time.Duration) {
	db.turn <- struct{}{}
	time.AfterFunc(d, func() { <-db.turn })
}

func (db *database) Listen(ctx context.Context, heard func(string), _ func()) {
	db.listeners.Store(&heard, heard)
	<-ctx.Done()
	db.listeners.Delete(&heard)
}

func (db *database) TakeLease(number int32) (store.Lease, error) {
	db.leases.Store(number, time.Now())
	return lease{db, number}, nil
}

func (db *database) Leases(context.Context) (held []int32, _ error) {
	for number, renewed := range db.leases.Range {
		if time.Since(renewed.(time.Time)) < store.LeaseTimeout {
			held = append(held, number.(int32))
		}
	}
	return held, nil
}

type lease struct {
	db     *database
	number int32
}

func (l lease) Renew() error {
	if held, _ := l.db.Leases(context.Background()); !slices.Contains(held, l.number) {
		return errDisk
	}
	l.db.leases.Store(l.number, time.Now())
	return nil
}

func (l lease) Release() {
	if !l.db.keepLeases.Load() {
		l.db.leases.Delete(l.number)
	}
}

// exec changes the database behind the servers' backs. Its writer trusts what it
// remembers until a commit fails, so one is then made to.
func (db *database) exec(statement string) {
	db.Helper()
	db.turn <- struct{}{}
	defer func() { <-db.turn }()
	_, err := db.store.Reader().DB.ExecContext(db.Context(), statement)
	db.ok(err)
	failing := store.Write{Creations: []store.Creation{{}, {}}}
	if _, err := db.store.Commit([]store.Write{failing}, time.Hour); err == nil {
		db.Fatal("two games with one id were stored")
	}
}

// count returns the value of a query such as SELECT count(*).
func (db *database) count(query string, args ...any) (n int) {
	db.Helper()
	db.ok(db.store.Reader().DB.QueryRowContext(db.Context(), query, args...).Scan(&n))
	return n
}

// A server is the core of one.
type server struct {
	*database
	*core.Core
	stop    func()
	healthy atomic.Bool
}

func (db *database) newServer() *server {
	s := &server{database: db}
	s.start()
	return s
}

// newCore returns a core with an empty memory, which does no background work.
func (s *server) newCore() *core.Core {
	config := core.Config{
		Reader: s.store.Reader(), Committer: s.database, OnHealth: s.healthy.Store,
		Retention: s.retention, Search: s.search, Log: s.log,
		Quotas: tournaments.Quotas{Tournaments: 20, Games: 2000, ComputerGames: 2000, GamesAtOnce: 2000},
	}
	if s.shared {
		config.Shared = s.database
	}
	return core.New(config)
}

// start runs the server with an empty memory.
func (s *server) start() {
	c := s.newCore()
	s.Core = c
	s.healthy.Store(true)
	ctx, cancel := context.WithCancel(s.Context())
	s.ok(c.Start(ctx))
	var wg sync.WaitGroup
	wg.Go(func() { c.Run(ctx) })
	s.stop = sync.OnceFunc(func() {
		cancel()
		wg.Wait()
		c.Close()
	})
	s.Cleanup(s.stop)
	synctest.Wait()
}

// die stops the server without letting it tell the store, as when its machine loses power.
func (s *server) die() {
	synctest.Wait()
	s.intercept(func(func()) error { return errDisk })
	s.keepLeases.Store(true)
	s.stop()
	s.keepLeases.Store(false)
	s.around.Store(nil)
}

// crashFor restarts the only server after it has died along with the database, which loses its memory.
func (s *server) crashFor(downtime time.Duration) {
	s.die()
	s.ok(s.store.Close())
	time.Sleep(downtime)
	s.open()
	s.start()
}

func (s *server) restartAfter(downtime time.Duration) {
	synctest.Wait()
	s.stop()
	time.Sleep(downtime)
	s.start()
}

// newGame starts a game, and plays along its top row.
func (s *server) newGame(timeout time.Duration, moves int) match.ID {
	s.Helper()
	game, err := s.Lobby.Create(s.Context(), px, "", match.Setup{Rules: rules(timeout), Seats: match.Seats{X: px, O: po}})
	s.ok(err)
	for i := range moves {
		s.do(game.ID, moveNumber(i+1))
	}
	return game.ID
}

func moveNumber(n int) match.Move {
	return match.Move{By: []*match.Player{po, px}[n%2], Cell: engine.Cell{Row: (n - 1) / 3, Col: (n - 1) % 3}, Number: n}
}

func (s *server) do(id match.ID, c match.Command) *match.Snapshot {
	s.Helper()
	game, err := s.Referee.Do(s.Context(), id, c)
	s.ok(err)
	return game
}

func (s *server) wantRefusal(id match.ID, c match.Command, want error) {
	s.Helper()
	if _, err := s.Referee.Do(s.Context(), id, c); !errors.Is(err, want) {
		s.Errorf("%T%+[1]v: got %v, want %v", c, err, want)
	}
}

// after returns a game once some time has passed.
func (s *server) after(d time.Duration, id match.ID) *match.Snapshot {
	s.Helper()
	time.Sleep(d)
	synctest.Wait()
	game, err := s.Referee.Get(s.Context(), id)
	s.ok(err)
	return game
}

// wantTimeoutIn checks that a game is lost on time after d, and no sooner.
func (s *server) wantTimeoutIn(d time.Duration, id match.ID) {
	s.Helper()
	if s.after(d-time.Millisecond, id).Over() {
		s.Fatalf("the game ended before %v had passed", d)
	}
	if game := s.after(sweep, id); game.Result.Reason != match.Timeout {
		s.Fatalf("after %v the game's result is %+v", d, game.Result)
	}
}

// follow returns the updates that a watcher gets from now on.
func (s *server) follow(id match.ID, heartbeat time.Duration) <-chan games.Update {
	w, err := s.Referee.Watch(s.Context(), id, games.WatchOptions{After: s.after(0, id).Version, Heartbeat: heartbeat})
	s.ok(err)
	updates := make(chan games.Update, 16)
	go func() {
		defer w.Close()
		defer close(updates)
		for {
			update, err := w.Next(s.Context())
			if err != nil {
				return
			}
			updates <- update
		}
	}()
	return updates
}
