package logcache

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// newCache returns a cache in which the state of a log is just its weight. Package simulation tests the cache with
// real logs.
func newCache(read func(context.Context, int, store.Head) (int, store.Head, error)) *Cache[int] {
	runner := jobs.NewRunner(store.DB{}, nil)
	return New(Config[int]{
		Bus: cluster.NewBus(cluster.Config{Jobs: runner}), Jobs: runner, Read: read,
		Weight: func(weight int) int { return weight }, Budget: 100, IdleTimeout: time.Minute,
	})
}

func TestMemoryIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newCache(nil)
		use := func(id match.ID, weight int) *Entry[int] {
			e := c.Acquire(id)
			must.NoError(t, e.Lock(t.Context()))
			defer e.Unlock()
			e.Set(weight, store.Head{ID: id, Version: 1})
			return e
		}
		use("watched", 1000)
		use("idle", 10).Release()
		use("weightless", 0).Release()
		c.Acquire("unknown").Release()
		must.Equal(t, "the entries that are watched or idle", len(c.entries), 2)

		time.Sleep(time.Minute + time.Second)
		c.evictExpired()
		must.Equal(t, "the entries after a minute", len(c.entries), 1)

		for n := range 50 {
			use(match.ID(fmt.Sprint(n)), 7).Release()
		}
		must.Equal(t, "the entries that fit the budget", len(c.entries), 1+100/7)
		must.Equal(t, "whether the most recently used entry is kept", c.find("49") != nil, true)
	})
}

func TestInterruptedReadIsResumed(t *testing.T) {
	c := newCache(func(_ context.Context, state int, head store.Head) (int, store.Head, error) {
		head.Version++
		if head.Version < 3 {
			return state + 1, head, context.Canceled
		}
		return state + 1, head, nil
	})
	e := c.Acquire("long")
	defer e.Release()
	for range 2 {
		if state, err := e.Current(t.Context()); !errors.Is(err, context.Canceled) {
			t.Fatalf("after a partial read: got %d, %v, want %v", state, err, context.Canceled)
		}
	}
	for range 2 {
		must.Equal(t, "the state", must.Do(e.Current(t.Context()))(t), 3)
	}
}
