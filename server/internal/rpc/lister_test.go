package rpc

import (
	"log/slog"
	"path/filepath"
	"testing"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/core"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/store/sqlite"
)

func TestLongGameIsCachedAndDoesNotBlockShortGames(t *testing.T) {
	db, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "test.db"), slog.Default())
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	heads := map[match.ID]store.Head{}
	// storeGame appends moves to a game in which one player holds both seats, and creates the game if necessary.
	storeGame := func(id match.ID, moves int) store.Head {
		var writes []store.Write
		head, exists := heads[id]
		if !exists {
			setup := `{"setup": {"rules": {"size": 64, "win_length": 64}, "x": {"id": "p"}, "o": {"id": "p"}}}`
			created := store.Event{Kind: int(match.Created), Detail: setup}
			writes = append(writes, store.Write{Creations: []store.Creation{{Game: id, Event: created}}})
			head = store.Head{ID: id, Version: 1}
		}
		for range moves {
			n := head.Version - 1
			moved := store.Event{Kind: int(match.Moved), Mark: 1 + n%2, Row: n / 64, Col: n % 64}
			writes = append(writes, store.Write{Appends: []store.Append{{After: head, Event: moved}}})
			head.Version++
		}
		if _, err := db.Commit(writes, 0); err != nil {
			t.Fatal(err)
		}
		heads[id] = head
		return head
	}
	l := newLister(nil)
	wantMoves := func(head store.Head, want int32) {
		t.Helper()
		// A new core has an empty cache, as if other long games had evicted this one.
		l.core = core.New(core.Config{Reader: db.Reader()})
		defer l.core.Close()
		if game, err := l.get(t.Context(), head); err != nil || game.GetMoveCount() != want {
			t.Fatalf("got %d moves (%v), want %d", game.GetMoveCount(), err, want)
		}
	}
	wantMoves(storeGame("long", 200), 200)
	wantMoves(storeGame("long", 1), 201)

	if !l.longSem.TryAcquire(1) { // From here on, no long game can be replayed.
		t.Fatal("the semaphore for long games was not released")
	}
	wantMoves(heads["long"], 201)
	wantMoves(storeGame("short", 5), 5)
}
