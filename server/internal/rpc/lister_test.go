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

func TestALongGameIsReplayedOnceAndHoldsUpNoShortOne(t *testing.T) {
	db, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "test.db"), slog.Default())
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	// storeGame stores more moves in a game that one player has to themselves.
	heads := map[match.ID]store.Head{}
	storeGame := func(id match.ID, moves int) store.Head {
		var writes []store.Write
		head, exists := heads[id]
		if !exists {
			setup := `{"setup": {"rules": {"size": 64, "win_length": 64}, "x": {"id": "p"}, "o": {"id": "p"}}}`
			writes = append(writes, store.Write{Creations: []store.Creation{{Game: id, Event: store.Event{Kind: int(match.Created), Detail: setup}}}})
			head = store.Head{ID: id, Version: 1}
		}
		for range moves {
			n := head.Version - 1
			writes = append(writes, store.Write{Appends: []store.Append{{After: head, Event: store.Event{Kind: int(match.Moved), Mark: 1 + n%2, Row: n / 64, Col: n % 64}}}})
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
		l.core = core.New(core.Config{Reader: db.Reader()}) // Its cache is empty, as after many long games.
		defer l.core.Close()
		if game, err := l.get(t.Context(), head); err != nil || game.GetMoveCount() != want {
			t.Fatalf("got %d moves (%v), want %d", game.GetMoveCount(), err, want)
		}
	}
	wantMoves(storeGame("long", 200), 200)
	wantMoves(storeGame("long", 1), 201)

	if !l.longTurns.TryAcquire(1) { // No long game can be replayed from now on.
		t.Fatal("a turn was not given back")
	}
	wantMoves(heads["long"], 201)
	wantMoves(storeGame("short", 5), 5)
}
