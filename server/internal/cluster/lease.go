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

// gracePeriod is how long a directory's values remain valid after their lease ends. It gives a server that has only
// lost a connection time to store them again under a new lease, before other servers treat them as gone.
const gracePeriod = 2 * time.Second

var errCannotCommit = fmt.Errorf("%w: this server cannot commit", store.ErrUnavailable)

// A Lease keeps a server's ephemeral records valid for as long as the server is alive and can update them.
// The number of an ended lease is never reused, so any server may delete the records of that lease.
//
// A commit whose outcome is unknown also ends the lease, because the records might be wrong afterward. The bus
// then resyncs, and the packages that own the records store them again under a new lease number.
type Lease struct {
	config Config
	bus    *Bus
	// number is zero while no lease is held. Writing it requires mu.
	number atomic.Int32

	// orphanedAt maps each ended lease that still has records to the time at which deleteOrphans first found it.
	orphanedAt map[int32]time.Time

	mu sync.Mutex
	// held is nil unless the store is shared.
	held store.Lease
	// unknownOutcomes is the value of DB.UnknownOutcomes when the lease was acquired.
	unknownOutcomes int64
}

// NewLease returns a server's lease, which is acquired on first use.
func NewLease(config Config, bus *Bus) *Lease {
	l := &Lease{config: config, bus: bus}
	config.Jobs.Every(store.LeaseTimeout/3, func(context.Context) { l.renew() })
	bus.OnResync(l.deleteOrphans)
	return l
}

// Number returns the lease's number. It acquires a new lease if none is held.
func (l *Lease) Number() (int32, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.config.DB.UnknownOutcomes() != l.unknownOutcomes {
		l.release()
	}
	if number := l.number.Load(); number != 0 {
		return number, nil
	}
	if l.config.Uptime.Known().Stale() {
		return 0, errCannotCommit
	}
	number := 1 + rand.Int32N(math.MaxInt32)
	l.unknownOutcomes = l.config.DB.UnknownOutcomes()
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

// Peers returns the numbers of the other servers' leases. To check whether a record is valid, read the record before
// calling Peers. In the opposite order, a record of a lease that was acquired in between would look invalid.
func (l *Lease) Peers(ctx context.Context) ([]int32, error) {
	if l.config.Shared == nil {
		return nil, nil
	}
	numbers, err := l.config.Shared.Leases(ctx)
	return slices.DeleteFunc(numbers, func(n int32) bool { return n == l.number.Load() }), err
}

// Release ends the lease, which invalidates all of its records at once.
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
	valid := l.config.DB.UnknownOutcomes() == l.unknownOutcomes && !l.config.Uptime.Known().Stale()
	if valid && l.held != nil {
		valid = l.held.Renew() == nil
	}
	if !valid {
		l.release()
		l.bus.requestResync()
	}
}

// deleteOrphans deletes the records of leases that have ended. If the store is shared, other servers might still be
// reading those records, so it skips a lease until gracePeriod has passed. A later call deletes its records.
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
		if err := l.config.DB.Write(store.WriteOf(store.DeleteLeaseRecords(ended[due]))); err != nil {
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

// firstSeen maps each number to its time in before, or to the current time if it is not in before.
func firstSeen(numbers []int32, before map[int32]time.Time) map[int32]time.Time {
	times := map[int32]time.Time{}
	for _, number := range numbers {
		times[number] = cmp.Or(before[number], time.Now())
	}
	return times
}
