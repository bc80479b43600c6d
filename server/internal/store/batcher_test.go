package store_test

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// heldStore commits when told to. It applies the writes with an even number of changes.
type heldStore struct {
	sizes      []int
	tolerances []time.Duration
	release    chan error
}

func (s *heldStore) Commit(writes []store.Write, tolerance time.Duration) (applied []bool, err error) {
	s.sizes = append(s.sizes, len(writes))
	s.tolerances = append(s.tolerances, tolerance)
	for _, w := range writes {
		applied = append(applied, len(w.Changes)%2 == 0)
	}
	return applied, <-s.release
}

func TestWritesThatWaitShareACommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		held := &heldStore{release: make(chan error)}
		b := store.NewBatcher(held, false)
		results := make([]error, 11)
		var wg sync.WaitGroup
		for i := range results {
			wg.Go(func() { results[i] = b.Write(store.Write{Changes: make([]store.Change, i)}) })
			synctest.Wait()
		}
		held.release <- store.ErrUnavailable
		held.release <- nil
		wg.Wait()
		b.Close()

		if len(held.sizes) != 2 || held.sizes[1] != 10 {
			t.Errorf("commits of %v, want 1 and 10", held.sizes)
		}
		for i, err := range append(results, b.Write(store.Write{})) {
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

func TestAServerThatWasOutToleratesLess(t *testing.T) {
	for shared, out := range map[bool]time.Duration{false: 0, true: time.Second} {
		held := &heldStore{release: make(chan error, 1)}
		b := store.NewBatcher(held, shared)
		for _, outcome := range []error{nil, store.ErrUnavailable, nil, store.ErrDamaged, nil} {
			held.release <- outcome
			_ = b.Write(store.Write{})
		}
		b.Close()
		const usual = 2 * time.Second
		if want := []time.Duration{out, usual, out, usual, usual}; !slices.Equal(held.tolerances, want) {
			t.Errorf("shared is %v: got %v, want %v", shared, held.tolerances, want)
		}
	}
}

// choosyStore fails any commit that holds a deletion, as if that met a damaged page.
type choosyStore struct{ heldStore }

func (s *choosyStore) Commit(writes []store.Write, tolerance time.Duration) ([]bool, error) {
	applied, _ := s.heldStore.Commit(writes, tolerance)
	if slices.ContainsFunc(writes, func(w store.Write) bool { return len(w.Deletions) > 0 }) {
		return nil, store.ErrDamaged
	}
	return applied, nil
}

func TestAWriteThatMeetsDamageFailsAloneAndNoCommitIsHuge(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		choosy := &choosyStore{heldStore{release: make(chan error)}}
		b := store.NewBatcher(choosy, false)
		defer b.Close()
		var wg sync.WaitGroup
		for i := range 3000 {
			wg.Go(func() {
				w, want := store.Write{}, error(nil)
				if i == 1234 {
					w.Deletions, want = []match.ID{"damaged"}, store.ErrDamaged
				}
				if err := b.Write(w); !errors.Is(err, want) {
					t.Errorf("write %d: %v", i, err)
				}
			})
		}
		synctest.Wait()
		close(choosy.release)
		wg.Wait()
		if slices.Max(choosy.sizes) > 1024 || len(choosy.sizes) > 30 {
			t.Errorf("commits of %v", choosy.sizes)
		}
	})
}

// slowStore takes ten milliseconds over each commit, and applies every write.
type slowStore struct{}

const commitTime = 10 * time.Millisecond

func (slowStore) Commit(writes []store.Write, _ time.Duration) ([]bool, error) {
	time.Sleep(commitTime)
	return slices.Repeat([]bool{true}, len(writes)), nil
}

func TestOnlyABusyBatcherWaitsForMoreWrites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := store.NewBatcher(slowStore{}, false)
		defer b.Close()
		// burst makes one write, and some more during its commit. It returns the time spent outside commits.
		burst := func(more int) time.Duration {
			began := time.Now()
			var wg sync.WaitGroup
			write := func() { must.NoError(t, b.Write(store.Write{})) }
			wg.Go(write)
			time.Sleep(commitTime / 2)
			for range more {
				wg.Go(write)
			}
			wg.Wait()
			return time.Since(began) % commitTime
		}
		must.Equal(t, "the delay on a quiet server", burst(200), 0)
		must.Equal(t, "the delay of one small batch and one large one", burst(200), time.Millisecond)
		for range 20 {
			burst(0)
		}
		must.Equal(t, "the delay once it is quiet again", burst(0), 0)
	})
}
