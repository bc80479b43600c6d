// Package simulation tests the core as a whole: any number of servers over one real
// SQLite store, in a bubble where time is free and nothing happens by chance.
package simulation

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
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
	"github.com/tictactoe/tictactoe/server/internal/computer"
	"github.com/tictactoe/tictactoe/server/internal/director"
	"github.com/tictactoe/tictactoe/server/internal/feed"
	"github.com/tictactoe/tictactoe/server/internal/lobby"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/presence"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/schedule"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/store/sqlite"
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
			for _, c := range writes[i].Creations {
				db.hint(c.Game, 1)
			}
			for _, a := range writes[i].Appends {
				db.hint(a.After.ID, a.After.Version+1)
			}
		}
	}
	return applied, err
}

func (db *database) hint(game match.ID, version int) {
	for _, heard := range db.listeners.Range {
		h := store.Hint{Game: game, Version: version}
		_ = db.store.Reader().DB.QueryRow(`SELECT coalesce(x, ''), coalesce(o, '') FROM games WHERE public_id = ?`, string(game)).Scan(&h.X, &h.O)
		heard.(func(store.Hint))(h)
	}
}

// holdLock keeps every commit waiting for a time, as another process could.
func (db *database) holdLock(d time.Duration) {
	db.turn <- struct{}{}
	time.AfterFunc(d, func() { <-db.turn })
}

func (db *database) Listen(ctx context.Context, heard func(store.Hint), _ func()) {
	db.listeners.Store(&heard, heard)
	<-ctx.Done()
	db.listeners.Delete(&heard)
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

// A server is the core of one, wired as package server does it.
type server struct {
	*database
	referee  *referee.Referee
	lobby    *lobby.Lobby
	players  *players.Registry
	presence *presence.Tracker
	feeds    *feed.Hub
	director *director.Director
	writer   *store.Batcher
	schedule *schedule.Schedule
	stop     func()
	healthy  atomic.Bool
}

func (db *database) newServer() *server {
	s := &server{database: db}
	s.start()
	return s
}

// start runs the server with an empty memory.
func (s *server) start() {
	reader, log := s.store.Reader(), s.log
	writer := store.NewBatcher(s.database, s.shared)
	s.healthy.Store(true)
	config := referee.Config{Reader: reader, Writer: writer, Retention: s.retention, Log: log, Schedule: schedule.New(reader, writer, log, s.healthy.Store)}
	if s.shared {
		config.Shared = s.database
	}
	games := referee.New(config)
	s.players = players.New(reader, writer, s.shared)
	s.presence = presence.New(reader, writer, s.shared)
	s.director = director.New(director.Config{
		Reader: reader, Writer: writer, Referee: games, Presence: s.presence, Retention: s.retention, Log: log,
		Quotas: director.Quotas{Tournaments: 20, Games: 2000, ComputerGames: 2000, GamesAtOnce: 2000},
	})
	eraser := players.Eraser{Reader: reader, Writer: writer, Referee: games, LeaveTournament: s.director.Erase, Log: log}
	s.referee, s.lobby, s.writer = games, lobby.New(games, s.players, reader, writer), writer
	s.schedule = config.Schedule
	s.feeds = feed.NewHub(feed.Config{Referee: games, Reader: reader, Schedule: s.schedule, Shared: s.shared})
	s.director.Subscribe(s.feeds.EntriesChanged)
	ctx, cancel := context.WithCancel(s.Context())
	s.ok(config.Schedule.Confirm(ctx, time.Now()))
	var wg sync.WaitGroup
	keepTime := func(ctx context.Context) { config.Schedule.Run(ctx, games.Attend) }
	for _, run := range []func(context.Context){
		games.Run, keepTime, s.players.Run, eraser.Run, s.lobby.Run, s.presence.Run, s.feeds.Run, s.director.Run, computer.New(games, s.search, log).Run,
	} {
		wg.Go(func() { run(ctx) })
	}
	s.stop = sync.OnceFunc(func() {
		cancel()
		wg.Wait()
		writer.Close()
	})
	s.Cleanup(s.stop)
	synctest.Wait()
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
	game, err := s.lobby.Create(s.Context(), px, "", match.Setup{Rules: rules(timeout), Seats: match.Seats{X: px, O: po}})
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
	game, err := s.referee.Do(s.Context(), id, c)
	s.ok(err)
	return game
}

func (s *server) wantRefusal(id match.ID, c match.Command, want error) {
	s.Helper()
	if _, err := s.referee.Do(s.Context(), id, c); !errors.Is(err, want) {
		s.Errorf("%T%+[1]v: got %v, want %v", c, err, want)
	}
}

// after returns a game once some time has passed.
func (s *server) after(d time.Duration, id match.ID) *match.Snapshot {
	s.Helper()
	time.Sleep(d)
	synctest.Wait()
	game, err := s.referee.Get(s.Context(), id)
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
func (s *server) follow(id match.ID, heartbeat time.Duration) <-chan referee.Update {
	w, err := s.referee.Watch(s.Context(), id, referee.WatchOptions{After: s.after(0, id).Version, Heartbeat: heartbeat})
	s.ok(err)
	updates := make(chan referee.Update, 16)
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
