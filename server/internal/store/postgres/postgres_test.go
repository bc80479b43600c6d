package postgres

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/store/storetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t testing.TB, db *testenv.Database) *Store {
	s := must(Open(t.Context(), must(ParseURL(db.URL))))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestSuite(t *testing.T) {
	db := testenv.Postgres(t)
	storetest.Run(t, func(t *testing.T) func() (store.Store, error) {
		db.Exec(`DROP SCHEMA IF EXISTS tictactoe CASCADE`)
		return func() (store.Store, error) { return Open(t.Context(), must(ParseURL(db.URL))) }
	})
}

func TestServersThatStartTogetherMigrateOnce(t *testing.T) {
	db := testenv.Postgres(t)
	var wg sync.WaitGroup
	for range 5 {
		wg.Go(func() { open(t, db) })
	}
	wg.Wait()
	var applied int
	must(0, open(t, db).DB.QueryRowContext(t.Context(), `SELECT count(*) FROM goose_db_version WHERE version_id = 1`).Scan(&applied))
	if applied != 1 {
		t.Errorf("migrated %d times", applied)
	}

	db.Exec(`INSERT INTO tictactoe.goose_db_version (version_id, is_applied) VALUES (999, true)`)
	if _, err := Open(t.Context(), must(ParseURL(db.URL))); err == nil || !strings.Contains(err.Error(), "newer release") {
		t.Errorf("a newer format: %v", err)
	}
}

func TestCommitsAreDurableWhateverTheDefault(t *testing.T) {
	db := testenv.Postgres(t)
	db.Exec(`ALTER DATABASE ` + db.Name + ` SET synchronous_commit = off`)
	s := open(t, db)
	var setting string
	if must(0, s.writer.QueryRowContext(t.Context(), `SHOW synchronous_commit`).Scan(&setting)); setting != "on" {
		t.Errorf("synchronous_commit is %s", setting)
	}

	// The statement succeeds and returns its row, and only then the commit fails.
	db.Exec(`CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE $$refused$$; END';
		CREATE CONSTRAINT TRIGGER late AFTER UPDATE ON tictactoe.probe INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION refuse()`)
	if applied, err := s.Commit([]store.Write{store.Probe{}}); err == nil {
		t.Errorf("a failed commit was reported as %v", applied)
	}
}

func TestListenersHearEveryVersionOrThatTheyMissedSome(t *testing.T) {
	db := testenv.Postgres(t)
	writer, listener := open(t, db), open(t, db)
	const games = 1000 // more than one notification holds
	heard, missed := make(chan store.Head, games), make(chan struct{}, 9)
	ctx, cancel := context.WithCancel(t.Context())
	var wg sync.WaitGroup
	defer wg.Wait()
	defer cancel()
	wg.Go(func() { listener.Listen(ctx, func(h store.Head) { heard <- h }, func() { missed <- struct{}{} }) })
	<-missed
	db.Disconnect("tictactoe listener")
	<-missed

	var writes []store.Write
	var want []store.Head
	for range games {
		id, e := match.NewID(), match.Event{Time: time.Now()}
		writes = append(writes, store.Create{Game: id, Event: e}, store.Append{Game: id, Version: 2, Event: e})
		want = append(want, store.Head{Game: id, Version: 2})
	}
	must(writer.Commit(writes))
	for _, head := range want {
		if got := <-heard; got != head {
			t.Fatalf("heard %v, want %v", got, head)
		}
	}
	if got := must(listener.Heads(ctx, []match.ID{want[0].Game, "unknown"})); !slices.Equal(got, want[:1]) {
		t.Errorf("the heads are %v", got)
	}
}

func FuzzThePasswordIsNeverShown(f *testing.F) {
	for _, seed := range []string{"", "/", "@", "#", "?", ":", "%", "%zz", " ", "1/", "1#", "1?", "@h/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, odd string) {
		for _, password := range []string{"secret" + odd + "secret", odd + "secret"} {
			at, err := ParseURL("postgres://user:" + password + "@127.0.0.1/name")
			shown := fmt.Sprint(err)
			if err == nil {
				shown = at.String()
			}
			if strings.Contains(shown, "secret") {
				t.Errorf("%q shows in %q", password, shown)
			}
		}
	})
}

// BenchmarkCommit measures the rate at which one database takes moves, in
// batches of one for each of 64 games.
func BenchmarkCommit(b *testing.B) {
	s, e := open(b, testenv.Postgres(b)), match.Event{Time: time.Now()}
	ids, writes := make([]match.ID, 64), make([]store.Write, 64)
	for i := range ids {
		ids[i] = match.NewID()
		must(s.Commit([]store.Write{store.Create{Game: ids[i], Event: e}}))
	}
	for version := 2; b.Loop(); version++ {
		for i, id := range ids {
			writes[i] = store.Append{Game: id, Version: version, Event: e}
		}
		if slices.Contains(must(s.Commit(writes)), false) {
			b.Fatal("a write was refused")
		}
	}
	b.ReportMetric(float64(b.N*len(ids))/b.Elapsed().Seconds(), "events/s")
}
