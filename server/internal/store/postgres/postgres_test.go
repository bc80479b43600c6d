package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

func open(t testing.TB, db *testenv.Database) *Store {
	s := must.Do(Open(t.Context(), must.Do(ParseURL(db.URL))(t), slog.Default()))(t)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestConcurrentStartsMigrateOnce(t *testing.T) {
	db := testenv.Postgres(t)
	var wg sync.WaitGroup
	for range 5 {
		wg.Go(func() {
			defer testenv.Recover(t)
			open(t, db)
		})
	}
	wg.Wait()
	var applied int
	row := open(t, db).reader.DB.QueryRowContext(t.Context(),
		`SELECT count(*) FROM goose_db_version WHERE version_id = $1`, store.Format)
	must.NoError(t, row.Scan(&applied))
	if applied != 1 {
		t.Errorf("got %d migrations, want 1", applied)
	}
}

func TestNewerFormatBlocksCommitAndOpen(t *testing.T) {
	db := testenv.Postgres(t)
	running := open(t, db)
	db.Exec(`INSERT INTO tictactoe.goose_db_version (version_id, is_applied) VALUES (999, true)`)
	_, err := running.Commit([]store.Write{{}}, 0)
	if !errors.Is(err, store.ErrNewer) || errors.Is(err, store.ErrUnavailable) {
		t.Errorf("Commit: got %v, want only %v", err, store.ErrNewer)
	}
	_, err = Open(t.Context(), must.Do(ParseURL(db.URL))(t), slog.Default())
	if !errors.Is(err, store.ErrNewer) || !strings.Contains(err.Error(), "newer release") {
		t.Errorf("Open: got %v, want %v", err, store.ErrNewer)
	}
}

func TestCommitsAreDurableRegardlessOfDatabaseDefault(t *testing.T) {
	db := testenv.Postgres(t)
	db.Exec(`ALTER DATABASE ` + db.Name + ` SET synchronous_commit = off`)
	s := open(t, db)
	var setting string
	must.NoError(t, s.writer.QueryRow(t.Context(), `SHOW synchronous_commit`).Scan(&setting))
	if setting != "on" {
		t.Errorf("synchronous_commit: got %s, want on", setting)
	}

	// With a deferred trigger, the statement succeeds and returns its row, and then the commit fails.
	db.Exec(`CREATE FUNCTION reject() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE $$rejected$$; END';
		CREATE CONSTRAINT TRIGGER late AFTER UPDATE ON tictactoe.heartbeat INITIALLY DEFERRED
		FOR EACH ROW EXECUTE FUNCTION reject()`)
	if applied, err := s.Commit([]store.Write{{}}, 0); err == nil {
		t.Errorf("failed commit: got %v, want an error", applied)
	}
}

func TestIdleCommitsDoNotHideAnotherServersFailedCommits(t *testing.T) {
	for code, outages := range map[string]int{"disk_full": 1, "data_corrupted": 0} {
		db := testenv.Postgres(t)
		idle, busy := open(t, db), open(t, db)
		nothing := []store.Write{{Conditions: []store.Condition{store.DeadlineIsNear(time.Now())}}}
		durable := time.Now().Add(-20 * time.Second).Truncate(time.Microsecond)
		db.Exec(fmt.Sprint(`UPDATE tictactoe.heartbeat SET at_us = `, durable.UnixMicro()))
		must.Do(idle.Commit(nothing, time.Hour))(t)

		db.Exec(`CREATE FUNCTION reject() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ` + code + `; END';
			CREATE TRIGGER reject BEFORE INSERT ON tictactoe.events FOR EACH ROW EXECUTE FUNCTION reject()`)
		if _, err := busy.Commit([]store.Write{create("game")}, time.Hour); err == nil {
			t.Fatal("got no error, want the commit to fail")
		}
		must.Do(idle.Commit(nothing, 19*time.Second))(t)
		got := must.Do(idle.reader.Outages(t.Context()))(t)
		if len(got) != outages || outages > 0 && !got[0].From.Equal(durable) {
			t.Errorf("after %s: got outages %v, want %d from %v", code, got, outages, durable)
		}
	}
}

func TestReadTimeoutDoesNotCloseConnection(t *testing.T) {
	s := open(t, testenv.Postgres(t))
	sessions := map[int]bool{}
	for range 20 {
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
		found, err := store.Query(ctx, s.reader, func(pid *int) []any { return []any{pid} },
			`SELECT pg_backend_pid() FROM pg_sleep(0.02)`)
		cancel()
		if err == nil {
			sessions[found[0]] = true
		} else if !errors.Is(err, context.DeadlineExceeded) || errors.Is(err, store.ErrUnavailable) {
			t.Fatal(err)
		}
	}
	if len(sessions) != 1 {
		t.Errorf("got %d sessions, want 1", len(sessions))
	}
}

func TestInterruptFailsBlockedCalls(t *testing.T) {
	db := testenv.Postgres(t)
	s, blocker := open(t, db), open(t, db)
	must.Do(blocker.writer.Exec(t.Context(), `BEGIN; LOCK TABLE heartbeat, outages`))(t)
	failures := make(chan error)
	go func() { failures <- failure(s.Commit([]store.Write{{}}, 0)) }()
	for range 3 * maxReaders {
		go func() { failures <- failure(s.reader.Outages(t.Context())) }()
	}
	s.Interrupt()
	for range 1 + 3*maxReaders {
		err := wait.Receive(t, "a call to end", failures)
		if !errors.Is(err, store.ErrUnavailable) || errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, want %v without a timeout", err, store.ErrUnavailable)
		}
	}
}

func failure[T any](_ T, err error) error { return err }

func TestParseURLNamesMissingFile(t *testing.T) {
	_, err := ParseURL("postgres://user:secret@127.0.0.1/name?sslmode=verify-full&sslrootcert=missing.pem")
	text := fmt.Sprint(err)
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(text, "missing.pem") || strings.Contains(text, "secret") {
		t.Errorf("got %v, want an error that names the missing file but not the password", err)
	}
}

func create(id match.ID) store.Write { return store.Write{Creations: []store.Creation{{Game: id}}} }

func appendTo(id match.ID, version int) store.Write {
	e := store.Event{Kind: 3, At: time.Now().UnixMicro(), Charged: 1e6}
	return store.Write{Appends: []store.Append{{After: store.Head{ID: id, Version: version}, Event: e}}}
}

func TestListenDeliversHintsAndReportsReconnects(t *testing.T) {
	db := testenv.Postgres(t)
	writer, listener := open(t, db), open(t, db)
	const games = 1000 // The hints do not fit in one notification.
	received, missed := make(chan string, games), make(chan struct{}, 9)
	ctx, cancel := context.WithCancel(t.Context())
	var wg sync.WaitGroup
	defer wg.Wait()
	defer cancel()
	wg.Go(func() {
		listener.Listen(ctx, func(hint string) { received <- hint }, func() { missed <- struct{}{} })
	})
	wait.Receive(t, "the listener to connect", missed)
	db.Disconnect("tictactoe listener")
	wait.Receive(t, "the listener to reconnect", missed)

	var writes []store.Write
	var want []string
	for range games {
		id := match.NewID()
		created, conflicting, appended := create(id), appendTo(id, 2), appendTo(id, 1)
		created.Hints = []string{string(id) + ",first", string(id) + ",second"}
		conflicting.Hints = []string{"never"}
		appended.Hints = []string{string(id) + ",third"}
		writes = append(writes, created, conflicting, appended)
		want = slices.Concat(want, created.Hints, appended.Hints)
	}
	must.Do(writer.Commit(writes, 0))(t)
	for _, hint := range want {
		must.Equal(t, "the hint", wait.Receive(t, "a notification", received), hint)
	}
}

func TestLeaseExpiresUnlessRenewed(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	db := testenv.Postgres(t)
	s, other, elsewhere := open(t, db), open(t, db), open(t, testenv.Postgres(t))
	held := func() []int32 { return slices.Sorted(slices.Values(must.Do(other.Leases(t.Context()))(t))) }
	defer must.Do(elsewhere.TakeLease(4))(t).Release()
	renewed, frozen := must.Do(s.TakeLease(1))(t), must.Do(s.TakeLease(2))(t)
	defer frozen.Release()
	if _, err := other.TakeLease(2); !errors.Is(err, store.ErrUnavailable) {
		t.Errorf("taking a lease that is held: got %v, want %v", err, store.ErrUnavailable)
	}
	wait.Until(t, "the lease to end", func() bool {
		must.NoError(t, renewed.Renew())
		return !slices.Contains(held(), 2)
	})
	must.Equal(t, "the leases", held(), []int32{1})
	if err := frozen.Renew(); !errors.Is(err, store.ErrUnavailable) {
		t.Errorf("renewing a lease that has ended: got %v, want %v", err, store.ErrUnavailable)
	}
	renewed.Release()
	wait.Until(t, "the lease to be released", func() bool { return len(held()) == 0 })
}

func FuzzPasswordIsNeverShown(f *testing.F) {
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
				t.Errorf("got %q, want it not to reveal the password %q", shown, password)
			}
		}
	})
}

// BenchmarkCommit measures how many moves per second one database can commit. Each batch has one move in each of
// 64 games.
func BenchmarkCommit(b *testing.B) {
	s := open(b, testenv.Postgres(b))
	ids, writes := make([]match.ID, 64), make([]store.Write, 64)
	for i := range ids {
		ids[i] = match.NewID()
		must.Do(s.Commit([]store.Write{create(ids[i])}, time.Hour))(b)
	}
	for version := 1; b.Loop(); version++ {
		for i, id := range ids {
			writes[i] = appendTo(id, version)
		}
		if slices.Contains(must.Do(s.Commit(writes, time.Hour))(b), false) {
			b.Fatal("a write was not applied")
		}
	}
	b.ReportMetric(float64(b.N*len(ids))/b.Elapsed().Seconds(), "events/s")
}
