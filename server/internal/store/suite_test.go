package store_test

import (
	"log/slog"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/store/postgres"
	"github.com/tictactoe/tictactoe/server/internal/store/sqlite"
)

// onEachStore runs a test on an empty store of each kind.
func onEachStore(t *testing.T, test func(*suite)) {
	t.Parallel()
	run := func(t *testing.T, open func() (store.Store, error)) {
		s := &suite{T: t, open: open}
		s.reopen()
		defer func() { s.ok(s.store.Close()) }()
		test(s)
	}
	t.Run("sqlite", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "new directory", "odd #%20 name.db")
		run(t, func() (store.Store, error) { return sqlite.Open(t.Context(), path, slog.Default()) })
	})
	t.Run("postgres", func(t *testing.T) {
		at, err := postgres.ParseURL(testenv.Postgres(t).URL)
		if err != nil {
			t.Fatal(err)
		}
		run(t, func() (store.Store, error) { return postgres.Open(t.Context(), at, slog.Default()) })
	})
}

var epoch = time.Date(2030, 1, 2, 3, 4, 5, 6000, time.UTC)

func after(d time.Duration) int64 { return epoch.Add(d).UnixMicro() }

type suite struct {
	*testing.T
	open   func() (store.Store, error)
	store  store.Store
	reader *store.Reader
	tags   int32
}

func (s *suite) ok(err error) {
	s.Helper()
	must.NoError(s, err)
}

func (s *suite) reopen() {
	s.Helper()
	if s.store != nil {
		s.ok(s.store.Close())
	}
	var err error
	s.store, err = s.open()
	s.ok(err)
	s.reader = s.store.Reader()
}

func (s *suite) exec(statement string, args ...any) {
	s.Helper()
	_, err := s.reader.DB.ExecContext(s.Context(), statement, args...)
	s.ok(err)
}

// commit commits writes and checks which of them were applied. want has one letter for each write: "y" if the write
// must be applied, and "n" if it must not.
func (s *suite) commit(want string, writes ...store.Write) {
	s.Helper()
	applied, err := s.store.Commit(writes, time.Hour)
	s.ok(err)
	if !slices.EqualFunc(applied, []byte(want), func(a bool, w byte) bool { return a == (w == 'y') }) {
		s.Fatalf("applied = %v, want %s", applied, want)
	}
}

// A log builds the writes for one game, and records the events in those writes.
type log struct {
	suite  *suite
	head   store.Head
	events []store.Event
}

// create returns the log of a new listed game, and the write that creates the game.
func (s *suite) create(id match.ID, listing store.Listing) (*log, store.Write) {
	l := &log{suite: s, head: store.Head{ID: id}}
	return l, store.Write{Creations: []store.Creation{{Game: id, Event: l.next(), Listed: true, Listing: listing}}}
}

func (l *log) next() store.Event {
	l.suite.tags--
	l.head.Version++
	l.head.Tag = l.suite.tags
	e := store.Event{Tag: l.head.Tag, Kind: 3, At: after(0), Mark: 2, Row: l.head.Version, Col: 63, Charged: 1 << 42}
	if l.head.Version%2 == 1 {
		e.Detail = `{"name": "'); \"名前\" \\ \u0000"}`
	}
	l.events = append(slices.Clip(l.events), e)
	return e
}

func (l *log) append(listing *store.Listing) store.Write {
	after := l.head
	return store.Write{Appends: []store.Append{{After: after, Event: l.next(), Listing: listing}}}
}

func (l *log) end(at time.Duration) store.Write {
	return l.append(&store.Listing{Phase: store.Over, Due: after(at)})
}

var playing = store.Listing{X: "ada", O: "bo", Phase: store.Playing, Due: after(time.Minute)}

func (s *suite) wantEvents(after store.Head, want []store.Event) {
	s.Helper()
	if got, err := s.reader.Events(s.Context(), after); err != nil || !slices.Equal(got, want) {
		s.Errorf("after %+v: got %+v, %v, want %+v", after, got, err, want)
	}
}

func (s *suite) wantValue(key store.EphemeralKey, want string) {
	s.Helper()
	if got, err := s.reader.EphemeralValue(s.Context(), key); err != nil || got != want {
		s.Errorf("value of %s %q: got %q, %v, want %q", key.Kind, key.Name, got, err, want)
	}
}

// wantList checks a list of games, which it reads in pages of two.
func (s *suite) wantList(filter store.Filter, player string, want ...match.ID) {
	s.Helper()
	var got []match.ID
	page := store.Page{Filter: filter, Player: player, Limit: 2}
	for {
		listed, err := s.reader.ListGames(s.Context(), page)
		if len(listed) == 0 || len(listed) > page.Limit {
			break
		}
		got = append(got, s.ids(listed, err)...)
		page.Before = listed[len(listed)-1]
	}
	if !slices.Equal(got, want) {
		s.Errorf("list %d of %q = %q, want %q", filter, player, got, want)
	}
}

// ids returns the IDs of the games that an index search found.
func (s *suite) ids(found []store.Seq, err error) (ids []match.ID) {
	s.Helper()
	s.ok(err)
	entries, err := s.reader.HeadsBySeq(s.Context(), found)
	s.ok(err)
	for _, e := range entries {
		ids = append(ids, e.Head.ID)
	}
	return ids
}
