package sqlite

import (
	"bytes"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

func open(t *testing.T) (*Store, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.db")
	s, err := Open(t.Context(), path, slog.Default())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s, path
}

// Killing the process cannot reveal a missing fsync, so this test checks the settings of the writer's connection.
func TestEveryCommitIsSynced(t *testing.T) {
	s, _ := open(t)
	var settings string
	err := s.writer.tx.conn.QueryRowContext(t.Context(), `SELECT concat_ws(' ', journal_mode, synchronous, fullfsync)
		FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync`).Scan(&settings)
	if want := "wal 2 1"; err != nil || settings != want { // 2 is FULL.
		t.Errorf("journal_mode, synchronous and fullfsync: got %q (%v), want %q", settings, err, want)
	}
}

// The driver is C code translated to Go for one exact version of modernc.org/libc, and supports no other version.
func TestLibcVersionMatchesDriver(t *testing.T) {
	list := func(format, module string) string {
		out, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", format, module).Output()
		if err != nil {
			t.Fatal(err)
		}
		return strings.TrimSpace(string(out))
	}
	goMod, err := os.ReadFile(list("{{.GoMod}}", "modernc.org/sqlite"))
	used := list("{{.Path}} {{.Version}}", "modernc.org/libc")
	if err != nil || !strings.Contains(string(goMod), used+"\n") {
		t.Errorf("got %s (%v), want the version in the driver's go.mod:\n%s", used, err, goMod)
	}
}

func TestFilesArePrivate(t *testing.T) {
	s, path := open(t)
	if _, err := s.Commit([]store.Write{{}}, 0); err != nil {
		t.Fatal(err)
	}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		info, err := os.Stat(path + suffix)
		if err != nil || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s: got %v, %v, want mode 0600", path+suffix, info, err)
		}
	}
}

func TestSecondServerIsRejected(t *testing.T) {
	_, path := open(t)
	if err := os.Symlink(path, path+".alias"); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{path, path + ".alias"} {
		_, err := Open(t.Context(), name, slog.Default())
		if want := "another server"; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestCloseWaitsForRunningQueries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, path := open(t)
		proceed, read, closed := make(chan struct{}), make(chan error, 1), make(chan error, 1)
		go func() {
			slowly := func(n *int) []any {
				<-proceed
				return []any{n}
			}
			_, err := store.Query(t.Context(), s.reader, slowly, `SELECT count(*) FROM games`)
			read <- err
		}()
		synctest.Wait()
		go func() { closed <- s.Close() }()
		synctest.Wait()
		if len(closed) > 0 || !s.lock.Locked() {
			t.Error("the store released its file during a query")
		}

		close(proceed)
		if err := errors.Join(<-read, <-closed); err != nil {
			t.Error(err)
		}
		if _, err := os.Stat(walOf(path)); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("write-ahead log after Close: got %v, want %v", err, fs.ErrNotExist)
		}
	})
}

func TestOpenRejectsForeignAndNewerFilesUnmodified(t *testing.T) {
	run := func(path, statements string) string {
		db, err := connect(path, "")
		if err == nil {
			_, err = db.ExecContext(t.Context(), statements)
		}
		if err != nil || db.Close() != nil {
			t.Fatal(err)
		}
		return path
	}
	s, newer := open(t)
	text := filepath.Join(t.TempDir(), "notes.txt")
	if s.Close() != nil || os.WriteFile(text, bytes.Repeat([]byte("notes\n"), 200), 0o600) != nil {
		t.Fatal("cannot set up")
	}
	for path, want := range map[string]string{
		text: "not a tictactoe database",
		run(filepath.Join(t.TempDir(), "other.db"), `CREATE TABLE games (title)`):           "not a tictactoe database",
		run(newer, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`): "newer release",
	} {
		before, _ := os.ReadFile(path)
		if _, err := Open(t.Context(), path, slog.Default()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%s was changed", path)
		}
	}
}
