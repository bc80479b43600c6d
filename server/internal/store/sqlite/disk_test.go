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

func TestFullDiskRejectsWritesButAllowsDeletions(t *testing.T) {
	s, path := open(t)
	const size = 4 << 20
	free := func(string) (int64, error) { return size - sizeOf(path) - sizeOf(walOf(path)), nil }
	s.writer.disk.free = free
	commit := func(w store.Write) error {
		_, err := s.Commit([]store.Write{w}, time.Hour)
		if left, _ := free(""); left < 0 {
			t.Fatalf("got a %d-byte file and a %d-byte write-ahead log, want at most %d bytes in total",
				sizeOf(path), sizeOf(walOf(path)), size)
		}
		return err
	}
	var games []match.ID
	create := func() error {
		games = append(games, match.ID(fmt.Sprint(len(games))))
		creation := store.Creation{Game: games[len(games)-1], Event: store.Event{Detail: strings.Repeat("x", 20<<10)}}
		return commit(store.Write{Creations: []store.Creation{creation}})
	}
	for create() == nil {
		continue
	}
	// Even an empty commit must fail. Otherwise the time with a full disk would not count as an outage.
	if err := commit(store.Write{}); !errors.Is(err, errDiskFull) || sizeOf(path) < size-reservedBytes-reservedBytes/4 {
		t.Fatalf("got %v with %d bytes of data, want %v with a nearly full disk", err, sizeOf(path), errDiskFull)
	}
	// A deletion must be reported as successful, because retention continues with the next games only after that.
	batcher := store.NewBatcher(s, false)
	defer batcher.Close()
	must.NoError(t, batcher.Write(store.DeleteTournament("unknown")))
	if err := batcher.Write(store.WriteOf(store.RenamePlayer("any", "name"))); !errors.Is(err, errDiskFull) {
		t.Errorf("a write that frees no space: got %v, want %v", err, errDiskFull)
	}
	must.NoError(t, batcher.Write(store.Write{Deletions: games[:10], FreesSpace: true}))
	if err := create(); err != nil {
		t.Errorf("after a deletion: got %v, want no error", err)
	}
}
