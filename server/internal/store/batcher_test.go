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

// blockingStore blocks each commit until it receives the commit's error from release. It applies the writes that have
// an even number of changes.
type blockingStore struct {
	sizes      []int
	tolerances []time.Duration
	release    chan error
}

func (s *blockingStore) Commit(writes []store.Write, tolerance time.Duration) (applied []bool, err error) {
	s.sizes = append(s.sizes, len(writes))
	s.tolerances = append(s.tolerances, tolerance)
	for _, w := range writes {
		applied = append(applied, len(w.Changes)%2 == 0)
	}
	return applied, <-s.release
}

func TestConcurrentWritesShareCommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		blocking := &blockingStore{release: make(chan error)}
		b := store.NewBatcher(blocking, false)
		results := make([]error, 11)
		var wg sync.WaitGroup
		for i := range results {
			wg.Go(func() { results[i] = b.Write(store.Write{Changes: make([]store.Change, i)}) })
			synctest.Wait()
		}
		blocking.release <- store.ErrUnavailable
		blocking.release <- nil
		wg.Wait()
		b.Close()

		if len(blocking.sizes) != 2 || blocking.sizes[1] != 10 {
			t.Errorf("commit sizes: got %v, want [1 10]", blocking.sizes)
		}
		for i, err := range append(results, b.Write(store.Write{})) {
			want := []error{nil, store.ErrConflict}[i%2]
			if i == 0 || i == len(results) {
				want = store.ErrUnavailable
			}
			if !errors.Is(err, want) {
				t.Errorf("write %d: got %v, want %v", i, err, want)
			}
		}
	})
}

func TestToleranceIsLowerAfterStartOrFailure(t *testing.T) {
	for shared, low := range map[bool]time.Duration{false: 0, true: time.Second} {
		blocking := &blockingStore{release: make(chan error, 1)}
		b := store.NewBatcher(blocking, shared)
		for _, outcome := range []error{nil, store.ErrUnavailable, nil, store.ErrDamaged, nil} {
			blocking.release <- outcome
			_ = b.Write(store.Write{})
		}
		b.Close()
		const usual = 2 * time.Second
		if want := []time.Duration{low, usual, low, usual, usual}; !slices.Equal(blocking.tolerances, want) {
			t.Errorf("tolerances with shared = %v: got %v, want %v", shared, blocking.tolerances, want)
		}
	}
}

// corruptStore fails any commit that contains a deletion, as if the deletion had reached a corrupt page.
type corruptStore struct{ blockingStore }

func (s *corruptStore) Commit(writes []store.Write, tolerance time.Duration) ([]bool, error) {
	applied, _ := s.blockingStore.Commit(writes, tolerance)
	if slices.ContainsFunc(writes, func(w store.Write) bool { return len(w.Deletions) > 0 }) {
		return nil, store.ErrDamaged
	}
	return applied, nil
}

func TestCorruptionFailsOneWriteAndCommitSizeIsLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		corrupt := &corruptStore{blockingStore{release: make(chan error)}}
		b := store.NewBatcher(corrupt, false)
		defer b.Close()
		var wg sync.WaitGroup
		for i := range 3000 {
			wg.Go(func() {
				w, want := store.Write{}, error(nil)
				if i == 1234 {
					w.Deletions, want = []match.ID{"damaged"}, store.ErrDamaged
				}
				if err := b.Write(w); !errors.Is(err, want) {
					t.Errorf("write %d: got %v, want %v", i, err, want)
				}
			})
		}
		synctest.Wait()
		close(corrupt.release)
		wg.Wait()
		if slices.Max(corrupt.sizes) > 1024 || len(corrupt.sizes) > 30 {
			t.Errorf("commit sizes: got %v, want at most 30 commits of at most 1024 writes", corrupt.sizes)
		}
	})
}

// slowStore takes commitTime for each commit, and applies every write.
type slowStore struct{}

const commitTime = 10 * time.Millisecond

func (slowStore) Commit(writes []store.Write, _ time.Duration) ([]bool, error) {
	time.Sleep(commitTime)
	return slices.Repeat([]bool{true}, len(writes)), nil
}

func TestBatcherWaitsForMoreWritesOnlyUnderLoad(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := store.NewBatcher(slowStore{}, false)
		defer b.Close()
		// burst makes one write, and more writes during its commit. It returns the time spent outside commits.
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
		must.Equal(t, "the delay after the load has ended", burst(0), 0)
	})
}
