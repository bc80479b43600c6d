package sqlite

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

func TestASmallDiskIsNeverOverrunAndDeletionsMakeRoom(t *testing.T) {
	s, path := open(t)
	const size = 4 << 20
	free := func(string) (int64, error) { return size - sizeOf(path) - sizeOf(walOf(path)), nil }
	s.writer.disk.free = free
	commit := func(w store.Write) error {
		_, err := s.Commit([]store.Write{w}, time.Hour)
		if left, _ := free(""); left < 0 {
			t.Fatalf("the file has %d bytes and its log %d", sizeOf(path), sizeOf(walOf(path)))
		}
		return err
	}
	var games []match.ID
	create := func() error {
		games = append(games, match.ID(fmt.Sprint(len(games))))
		return commit(store.Write{Creations: []store.Creation{{Game: games[len(games)-1], Event: store.Event{Detail: strings.Repeat("x", 20<<10)}}}})
	}
	for create() == nil {
		continue
	}
	// Even an empty commit must fail, or the time would not count as an outage.
	if err := commit(store.Write{}); !errors.Is(err, errDiskFull) || sizeOf(path) < size-reserve-reserve/4 {
		t.Fatalf("with %d bytes of data: %v", sizeOf(path), err)
	}
	// Retention goes on to the next games only if it is told that a deletion has succeeded.
	batcher := store.NewBatcher(s, false)
	defer batcher.Close()
	must.NoError(t, batcher.Write(store.DeleteTournament("none that frees room")))
	if err := batcher.Write(store.WriteOf(store.RenamePlayer("any", "name"))); !errors.Is(err, errDiskFull) {
		t.Errorf("a write that frees no space: %v", err)
	}
	must.NoError(t, batcher.Write(store.Write{Deletions: games[:10], FreesSpace: true}))
	if err := create(); err != nil {
		t.Errorf("after a deletion: %v", err)
	}
}
