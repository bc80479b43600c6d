package cluster

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// gracePeriod is how long a directory's values outlast their lease. It lets a server that has only lost a
// connection store them again under a new lease, before anyone misses them.
const gracePeriod = 2 * time.Second

var errCannotCommit = fmt.Errorf("%w: this server cannot commit", store.ErrUnavailable)

// A Lease makes a server's ephemeral records count for as long as the server is alive and can keep them up
// to date. A number is never used again once its lease has ended, so anyone may then delete its records.
//
// A commit whose outcome is unknown ends the lease too, since the records may now be wrong. The bus then
// resyncs, and their owners store them again under the next number.
type Lease struct {
	config Config
	bus    *Bus
	// number is zero while there is no lease. Changing it takes the mutex.
	number atomic.Int32

	// orphanedAt says when deleteOrphans first found each lease that still has records to have ended.
	orphanedAt map[int32]time.Time

	mu sync.Mutex
	// held is nil unless the store is shared.
	held store.Lease
	// failedCommits is what DB.Failures returned when the lease was taken.
	failedCommits int64
}

// NewLease returns a server's lease, which is taken when it is first needed.
func NewLease(config Config, bus *Bus) *Lease {
	l := &Lease{config: config, bus: bus}
	config.Jobs.Every(store.LeaseTimeout/3, func(context.Context) { l.renew() })
	bus.OnResync(l.deleteOrphans)
	return l
}

// Number returns the number of the lease, which it takes if there is none.
func (l *Lease) Number() (int32, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.config.DB.Failures() != l.failedCommits {
		l.release()
	}
	if number := l.number.Load(); number != 0 {
		return number, nil
	}
	if l.config.Uptime.Known().Stale() {
		return 0, errCannotCommit
	}
	number := 1 + rand.Int32N(math.MaxInt32)
	l.failedCommits = l.config.DB.Failures()
	if l.config.Shared != nil {
		held, err := l.config.Shared.TakeLease(number)
		if err != nil {
			return 0, err
		}
		l.held = held
	}
	l.number.Store(number)
	return number, nil
}

// Peers returns the numbers of the other servers' leases. To tell whether a record counts, read
// the record first: a lease is taken before any of its records is stored.
func (l *Lease) Peers(ctx context.Context) ([]int32, error) {
	if l.config.Shared == nil {
		return nil, nil
	}
	numbers, err := l.config.Shared.Leases(ctx)
	return slices.DeleteFunc(numbers, func(n int32) bool { return n == l.number.Load() }), err
}

// Release ends the lease, and so withdraws all of its records at once.
func (l *Lease) Release() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.release()
}

func (l *Lease) release() {
	if l.held != nil {
		l.held.Release()
		l.held = nil
	}
	l.number.Store(0)
}

func (l *Lease) renew() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.number.Load() == 0 {
		return
	}
	valid := l.config.DB.Failures() == l.failedCommits && !l.config.Uptime.Known().Stale()
	if valid && l.held != nil {
		valid = l.held.Renew() == nil
	}
	if !valid {
		l.release()
		l.bus.requestResync()
	}
}

// deleteOrphans deletes the records of the leases that have ended. If other servers may still be reading
// them, it leaves them until a call after the grace period.
func (l *Lease) deleteOrphans(ctx context.Context) error {
	for {
		ended, err := l.endedWithRecords(ctx)
		if err != nil {
			return err
		}
		l.orphanedAt = firstSeen(ended, l.orphanedAt)
		due := slices.IndexFunc(ended, func(number int32) bool {
			return l.config.Shared == nil || time.Since(l.orphanedAt[number]) > gracePeriod
		})
		if due < 0 {
			return nil
		}
		if err := l.config.DB.Write(store.WriteOf(store.DeleteLeased(ended[due]))); err != nil {
			return err
		}
	}
}

func (l *Lease) endedWithRecords(ctx context.Context) ([]int32, error) {
	numbers, err := l.config.DB.LeasesWithRecords(ctx)
	if err != nil || len(numbers) == 0 {
		return nil, err
	}
	own := l.number.Load()
	peers, err := l.Peers(ctx)
	return slices.DeleteFunc(numbers, func(n int32) bool { return n == own || slices.Contains(peers, n) }), err
}

// firstSeen returns a time for each number: the one that it had before, or else now.
func firstSeen(numbers []int32, before map[int32]time.Time) map[int32]time.Time {
	times := map[int32]time.Time{}
	for _, number := range numbers {
		times[number] = cmp.Or(before[number], time.Now())
	}
	return times
}
