package sqlite

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	data, err := os.ReadFile(from)
	must.NoError(t, errors.Join(err, os.WriteFile(to, data, 0o600)))
}

// A crash holds the files of a server that crashed with 30 games, and two copies that were made when it had 10 games:
// one made by Backup, and one made manually while the server was stopped.
type crash struct{ path, backup, manualCopy string }

func newCrash(t *testing.T) crash {
	dir := t.TempDir()
	c := crash{
		path:       filepath.Join(dir, "crashed.db"),
		backup:     filepath.Join(dir, "backup.db"),
		manualCopy: filepath.Join(dir, "manual copy.db"),
	}
	s, running := open(t)
	add := func(from, to int) {
		for i := from; i < to; i++ {
			_, err := s.Commit([]store.Write{{Creations: []store.Creation{{Game: match.ID(fmt.Sprint(i))}}}}, time.Hour)
			must.NoError(t, err)
		}
	}
	add(0, 10)
	must.NoError(t, s.Close())
	copyFile(t, running, c.manualCopy)
	s, err := Open(t.Context(), running, slog.Default())
	must.NoError(t, err)
	defer s.Close()
	must.NoError(t, Backup(t.Context(), running, c.backup))
	add(10, 30)
	copyFile(t, running, c.path)
	copyFile(t, walOf(running), walOf(c.path))
	return c
}

func wantGames(t *testing.T, path string, want int) {
	t.Helper()
	s, err := Open(t.Context(), path, slog.Default())
	must.NoError(t, err)
	defer s.Close()
	if got, err := s.reader.CountUnfinished(t.Context()); got != want {
		t.Errorf("%s: got %d games (%v), want %d", filepath.Base(path), got, err, want)
	}
}

func TestOpenAndBackupRejectStrayWAL(t *testing.T) {
	for name, replace := range map[string]func(crash){
		"a backup":      func(c crash) { copyFile(t, c.backup, c.path) },
		"a manual copy": func(c crash) { copyFile(t, c.manualCopy, c.path) },
		"an empty file": func(c crash) { must.NoError(t, os.Truncate(c.path, 0)) },
		"no file":       func(c crash) { must.NoError(t, os.Remove(c.path)) },
	} {
		c := newCrash(t)
		replace(c)
		log, _ := os.ReadFile(walOf(c.path))
		if _, err := Open(t.Context(), c.path, slog.Default()); !errors.Is(err, errStrayWAL) {
			t.Fatalf("%s: got %v, want %v", name, err, errStrayWAL)
		}
		if after, _ := os.ReadFile(walOf(c.path)); !bytes.Equal(log, after) {
			t.Errorf("%s: the write-ahead log was modified", name)
		}
		from := c.backup
		if sizeOf(c.path) > 0 {
			from = c.path
			if err := Backup(t.Context(), c.path, c.path+".backup"); !errors.Is(err, errStrayWAL) {
				t.Errorf("%s: got %v from Backup, want %v", name, err, errStrayWAL)
			}
		}
		_, err := Restore(t.Context(), from, c.path)
		must.NoError(t, err)
		wantGames(t, c.path, 10)
	}
	c := newCrash(t)
	must.NoError(t, Backup(t.Context(), c.path, c.path+".backup"))
	wantGames(t, c.path+".backup", 30)
	wantGames(t, c.path, 30)
}

func TestRestoreCanBeUndone(t *testing.T) {
	c := newCrash(t)
	kept, err := Restore(t.Context(), c.backup, c.path)
	must.NoError(t, err)
	wantGames(t, c.path, 10)
	keptToo, err := Restore(t.Context(), kept, c.path)
	must.NoError(t, err)
	wantGames(t, c.path, 30)
	wantGames(t, keptToo, 10)

	fresh := filepath.Join(t.TempDir(), "new directory", "new.db")
	if kept, err := Restore(t.Context(), c.backup, fresh); kept != "" || err != nil {
		t.Errorf("restoring to a new path: got %q, %v, want no old file and no error", kept, err)
	}
	wantGames(t, fresh, 10)
}

func TestFailedRestoreChangesNothing(t *testing.T) {
	c := newCrash(t)
	whole, err := os.ReadFile(c.backup)
	must.NoError(t, err)
	for want, content := range map[string][]byte{
		"not a tictactoe database": []byte("notes"),
		"malformed":                whole[:len(whole)/2],
	} {
		must.NoError(t, os.WriteFile(c.backup, content, 0o600))
		if _, err := Restore(t.Context(), c.backup, c.path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	s, err := Open(t.Context(), c.path, slog.Default())
	must.NoError(t, err)
	_, err = Restore(t.Context(), c.manualCopy, c.path)
	if want := "another server"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("with a running server: got %v, want %q", err, want)
	}
	must.NoError(t, s.Close())
	wantGames(t, c.path, 30)
	if left, _ := filepath.Glob(c.path + ".[pr]*"); len(left) > 0 {
		t.Errorf("got leftover files %v, want none", left)
	}
}
