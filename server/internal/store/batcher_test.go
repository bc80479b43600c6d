package store_test

import (
	"errors"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// heldStore commits when told to. It applies the appends of even versions.
type heldStore struct {
	sizes   []int
	release chan error
}

func (s *heldStore) Commit(writes []store.Write) (applied []bool, err error) {
	s.sizes = append(s.sizes, len(writes))
	for _, w := range writes {
		applied = append(applied, w.(store.Append).Version%2 == 0)
	}
	return applied, <-s.release
}

func TestWritesThatWaitShareACommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		held := &heldStore{release: make(chan error)}
		b := store.NewBatcher(held)
		results := make([]error, 11)
		var wg sync.WaitGroup
		for i := range results {
			wg.Go(func() { results[i] = b.Write(store.Append{Version: i}) })
			synctest.Wait()
		}
		held.release <- errors.New("disk full")
		held.release <- nil
		wg.Wait()
		b.Close()

		if len(held.sizes) != 2 || held.sizes[1] != 10 {
			t.Errorf("commits of %v, want 1 and 10", held.sizes)
		}
		for i, err := range append(results, b.Write(store.Probe{})) {
			want := []error{nil, store.ErrConflict}[i%2]
			if i == 0 || i == len(results) {
				want = store.ErrUnavailable
			}
			if !errors.Is(err, want) {
				t.Errorf("write %d: %v, want %v", i, err, want)
			}
		}
	})
}
