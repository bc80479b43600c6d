// Package simulation tests all the components of package core together. A test runs any number of servers on one real
// SQLite store, inside a testing/synctest bubble, where time is virtual and timing is deterministic.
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

// pollDelay is long enough for the job runner to find and handle a game that is due.
const pollDelay = 600 * time.Millisecond

func rules(timeout time.Duration) match.Rules {
	return match.Rules{Size: 3, WinLength: 3, MoveTimeout: timeout}
}

// A database is a store whose commits a test can delay or fail. Like PostgreSQL, it serializes
// the commits of all servers, and can notify each server of the other servers' writes.
type database struct {
	*testing.T
	path      string
	store     store.Store
	shared    bool
	writeLock chan struct{}
	// commitHook, if set, is called instead of each commit. It decides whether and when the real commit runs.
	commitHook atomic.Pointer[func(commit func()) error]
	listeners  sync.Map
	// dropHints discards the notifications between servers.
	dropHints atomic.Bool
	// leases maps each lease's number to the time of its last renewal.
	leases sync.Map
	// keepLeases prevents servers from releasing their leases.
	keepLeases atomic.Bool
	// writes counts all writes, and largestBatch is the largest number of writes in one commit.
	writes, largestBatch atomic.Int64

	// These fields configure each server when it starts.
	search    think.Search
	log       *slog.Logger
	retention time.Duration
}

func withDatabase(t *testing.T, shared bool, test func(*database)) {
	synctest.Test(t, func(t *testing.T) {
		db := &database{
			T:         t,
			path:      filepath.Join(t.TempDir(), "test.db"),
			shared:    shared,
			writeLock: make(chan struct{}, 1),
			search:    bot.Player.Move,
		}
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

func (db *database) intercept(hook func(commit func()) error) { db.commitHook.Store(&hook) }

func (db *database) Commit(writes []store.Write, tolerance time.Duration) (applied []bool, err error) {
	db.writeLock <- struct{}{}
	defer func() { <-db.writeLock }()
	db.largestBatch.Store(max(db.largestBatch.Load(), int64(len(writes))))
	db.writes.Add(int64(len(writes)))
	commit := func() { applied, err = db.store.Commit(writes, tolerance) }
	if hook := db.commitHook.Load(); hook == nil {
		commit()
	} else if err := (*hook)(commit); err != nil {
		return nil, err
	}
	for i, ok := range applied {
		if ok && !db.dropHints.Load() {
			for _, hint := range writes[i].Hints {
				db.notify(hint)
			}
		}
	}
	return applied, err
}

func (db *database) notify(hint string) {
	for _, onHint := range db.listeners.Range {
		onHint.(func(string))(hint)
	}
}

// holdLock blocks all commits for the duration d, as another process could. It does not wait for d to pass.
func (db *database) holdLock(d time.Duration) {
	db.writeLock <- struct{}{}
	time.AfterFunc(d, func() { <-db.writeLock })
}

func (db *database) Listen(ctx context.Context, onHint func(string), _ func()) {
	db.listeners.Store(&onHint, onHint)
	<-ctx.Done()
	db.listeners.Delete(&onHint)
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

// exec changes the database directly, without notifying the servers. The SQLite writer trusts its cached
// state until a commit fails, so exec then forces a commit to fail.
func (db *database) exec(statement string) {
	db.Helper()
	db.writeLock <- struct{}{}
	defer func() { <-db.writeLock }()
	_, err := db.store.Reader().DB.ExecContext(db.Context(), statement)
	db.ok(err)
	failing := store.Write{Creations: []store.Creation{{}, {}}}
	if _, err := db.store.Commit([]store.Write{failing}, time.Hour); err == nil {
		db.Fatal("a commit of two games with the same id succeeded, want an error")
	}
}

// count returns the value of a query such as SELECT count(*).
func (db *database) count(query string, args ...any) (n int) {
	db.Helper()
	db.ok(db.store.Reader().DB.QueryRowContext(db.Context(), query, args...).Scan(&n))
	return n
}

// A server is a simulated server: a core.Core without network ports or handlers.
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

// newCore returns a core with empty caches. It does no background work until it is run.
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

// start runs the server with empty caches.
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

// crash stops the server without letting it write to the store, as if its machine had lost power.
func (s *server) crash() {
	synctest.Wait()
	s.intercept(func(func()) error { return errDisk })
	s.keepLeases.Store(true)
	s.stop()
	s.keepLeases.Store(false)
	s.commitHook.Store(nil)
}

// crashFor crashes the only server together with the database, and restarts both after downtime.
// The database loses everything that it held only in memory.
func (s *server) crashFor(downtime time.Duration) {
	s.crash()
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

// newGame starts a game between px and po, and plays its first moves as given by moveNumber.
func (s *server) newGame(timeout time.Duration, moves int) match.ID {
	s.Helper()
	setup := match.Setup{Rules: rules(timeout), Seats: match.Seats{X: px, O: po}}
	game, err := s.Lobby.Create(s.Context(), px, "", setup)
	s.ok(err)
	for i := range moves {
		s.do(game.ID, moveNumber(i+1))
	}
	return game.ID
}

// moveNumber returns move n of a game in which the players fill the board row by row.
func moveNumber(n int) match.Move {
	cell := engine.Cell{Row: (n - 1) / 3, Col: (n - 1) % 3}
	return match.Move{By: []*match.Player{po, px}[n%2], Cell: cell, Number: n}
}

func (s *server) do(id match.ID, c match.Command) *match.Snapshot {
	s.Helper()
	game, err := s.Referee.Do(s.Context(), id, c)
	s.ok(err)
	return game
}

func (s *server) wantError(id match.ID, c match.Command, want error) {
	s.Helper()
	if _, err := s.Referee.Do(s.Context(), id, c); !errors.Is(err, want) {
		s.Errorf("%T%+[1]v: got %v, want %v", c, err, want)
	}
}

// after advances the time by d, and returns the game's snapshot.
func (s *server) after(d time.Duration, id match.ID) *match.Snapshot {
	s.Helper()
	time.Sleep(d)
	synctest.Wait()
	game, err := s.Referee.Get(s.Context(), id)
	s.ok(err)
	return game
}

// wantTimeoutIn checks that a game times out after d, and no sooner.
func (s *server) wantTimeoutIn(d time.Duration, id match.ID) {
	s.Helper()
	if s.after(d-time.Millisecond, id).Over() {
		s.Fatalf("the game ended before %v had passed", d)
	}
	if game := s.after(pollDelay, id); game.Result.Reason != match.Timeout {
		s.Fatalf("after %v: got result %+v, want a timeout", d, game.Result)
	}
}

// follow watches a game, and returns a channel that receives all later updates.
func (s *server) follow(id match.ID, heartbeat time.Duration) <-chan games.Update {
	options := games.WatchOptions{After: s.after(0, id).Version, Heartbeat: heartbeat}
	w, err := s.Referee.Watch(s.Context(), id, options)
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
