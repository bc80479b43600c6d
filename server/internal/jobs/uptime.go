package jobs

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// logInterval is the minimum time between two log lines about one outage.
const logInterval = 5 * time.Second

// Uptime tracks outages, which are periods in which no server could commit. The store derives them from the gaps
// between commits, so a server only has to send heartbeats and read the recorded outages.
type Uptime struct {
	db       store.DB
	log      *slog.Logger
	onHealth func(healthy bool)
	onChange []func()

	known atomic.Pointer[KnownOutages]

	// heartbeatLock is held during each heartbeat, and guards the fields below it.
	heartbeatLock *semaphore.Weighted
	failure       error
	failedAt      time.Time
	lastOutage    time.Time
	// stallTimer calls notify when Known becomes Unavailable because no heartbeat has finished in time.
	stallTimer *time.Timer
	// unknownOutcomes is the value of DB.UnknownOutcomes before the last heartbeat that was forced to disk.
	unknownOutcomes int64
	// idle is true if the last heartbeat succeeded but was not forced to disk.
	idle bool
	// logged is the text of the last error that was logged.
	logged   string
	loggedAt time.Time
}

// KnownOutages holds every outage that began before Until. Until is zero while heartbeats are failing.
type KnownOutages struct {
	Outages match.Outages
	Until   time.Time
	// availableUntil is when the store counts as stalled, unless another heartbeat succeeds first.
	availableUntil time.Time
}

// Unavailable reports whether this server seems to be in an outage that Outages does not fully include yet: its last
// heartbeat failed, or none has succeeded for store.StallTolerance. The heartbeats of an idle server count too, even
// though they are not written to disk.
func (k KnownOutages) Unavailable() bool { return !time.Now().Before(k.availableUntil) }

// Stale reports whether the last heartbeat failed, or is older than a slow store could explain.
func (k KnownOutages) Stale() bool { return time.Since(k.Until.Round(0)) > 10*store.HeartbeatInterval }

// NewUptime returns a tracker that has not read any outages yet. The tracker calls onHealth with false when this
// server becomes unable to commit, and with true when it recovers.
func NewUptime(db store.DB, log *slog.Logger, onHealth func(healthy bool)) *Uptime {
	u := &Uptime{db: db, log: log, onHealth: onHealth, heartbeatLock: semaphore.NewWeighted(1)}
	u.known.Store(&KnownOutages{})
	u.stallTimer = time.AfterFunc(store.StallTolerance, u.notify)
	u.stallTimer.Stop() // The first successful heartbeat starts it.
	return u
}

// OnChange registers f to be called whenever an outage is added to Known, and whenever Known().Unavailable() changes.
// It must be called before the first call to Confirm. f must not block.
func (u *Uptime) OnChange(f func()) { u.onChange = append(u.onChange, f) }

func (u *Uptime) notify() {
	for _, f := range u.onChange {
		f()
	}
}

// Known returns the outages as of the last heartbeat.
func (u *Uptime) Known() KnownOutages { return *u.known.Load() }

// Confirm returns once Known includes every outage that began before t, which must be in the past. It sends
// a heartbeat if necessary. An outage extends deadlines, but is recorded only after it ends. A server must therefore
// not time out a player until Confirm has succeeded for that player's deadline.
func (u *Uptime) Confirm(ctx context.Context, t time.Time) error {
	if !u.Known().Until.Before(t) {
		return nil
	}
	asked := time.Now()
	if err := u.heartbeatLock.Acquire(ctx, 1); err != nil {
		return err
	}
	defer u.heartbeatLock.Release(1)
	// A caller that waited for another caller's heartbeat shares its result.
	if !u.Known().Until.Before(t) {
		return nil
	} else if u.failure != nil && u.failedAt.After(asked) {
		return u.failure
	}

	err := u.sendHeartbeat(context.WithoutCancel(ctx))
	if err != nil && u.failure == nil {
		u.known.Store(&KnownOutages{Outages: u.Known().Outages})
		u.notify()
		u.onHealth(false)
	} else if err == nil && u.failure != nil {
		u.log.Info("database available again")
		u.onHealth(true)
	}
	if err != nil && ctx.Err() == nil {
		u.logFailure(err)
	}
	u.failure = err
	u.failedAt = time.Now()
	return err
}

// logFailure logs the first failure. It also logs later failures with a different cause, because the first error
// is rarely the reason why the store stays unavailable.
func (u *Uptime) logFailure(err error) {
	if u.failure == nil || err.Error() != u.logged && time.Since(u.loggedAt) >= logInterval {
		u.log.Error("cannot commit; calls fail with TRY_AGAIN until the database is available", "error", err)
		u.logged = err.Error()
		u.loggedAt = time.Now()
	}
}

// sendHeartbeat commits, which records any outage that has just ended, and reloads the outages if they have
// changed. It also deletes obsolete outages.
func (u *Uptime) sendHeartbeat(ctx context.Context) error {
	known := u.Known()
	next := known
	next.Until = time.Now()
	var changes []store.Change
	// Use known.Until rather than now, because the time since then might be an outage that this commit will record.
	if obsolete := known.Outages.Obsolete(known.Until); len(obsolete) > 0 {
		changes = append(changes, store.DeleteOutages(obsolete[len(obsolete)-1].To))
		next.Outages = next.Outages[len(obsolete):]
	}
	if err := u.commit(changes); err != nil {
		return err
	}
	last, err := u.db.LastOutageEnd(ctx)
	if err != nil {
		return err
	}
	newOutage := !last.Equal(u.lastOutage)
	if newOutage {
		if next.Outages, err = u.db.Outages(ctx); err != nil {
			return err
		}
		u.lastOutage = last
	}
	// If this heartbeat stalled, only the next commit might record that as an outage. The store therefore stays
	// unavailable until then.
	if time.Since(next.Until) < store.StallTolerance {
		next.availableUntil = time.Now().Add(store.StallTolerance)
		u.stallTimer.Reset(store.StallTolerance)
	}
	u.known.Store(&next)
	if newOutage || known.Unavailable() != next.Unavailable() {
		u.notify()
	}
	return nil
}

// commit commits a heartbeat, and makes it durable only if necessary: when there are changes to store, when a
// deadline is near, or after a failed commit. Only a durable commit proves that the store can write again.
//
// Any applied write, even an empty one, makes the heartbeat durable. A write that requires DeadlineIsNear therefore
// forces it to disk when a deadline is near, and otherwise fails with ErrConflict.
func (u *Uptime) commit(changes []store.Change) error {
	unknownOutcomes := u.db.UnknownOutcomes()
	u.idle = false
	if changes == nil && unknownOutcomes == u.unknownOutcomes {
		err := u.db.Write(store.Write{Conditions: []store.Condition{store.DeadlineIsNear(time.Now())}})
		if errors.Is(err, store.ErrConflict) {
			u.idle = true
			return nil
		}
		// If the index of deadlines is corrupt, assume that a deadline is near.
		if !errors.Is(err, store.ErrDamaged) {
			return err
		}
	}
	err := u.db.Write(store.WriteOf(changes...))
	if err == nil {
		u.unknownOutcomes = unknownOutcomes
	}
	return err
}

// run sends heartbeats until ctx is done. It makes the last heartbeat durable, so that the outage recorded after
// a restart does not include time during which the server was still running.
func (u *Uptime) run(ctx context.Context) {
	every(ctx, store.HeartbeatInterval, func(ctx context.Context) {
		_ = u.Confirm(ctx, time.Now()) // Confirm logs its errors.
	})
	if u.heartbeatLock.TryAcquire(1) {
		defer u.heartbeatLock.Release(1)
		if u.idle {
			_ = u.db.Write(store.Write{}) // If this fails, the outage begins at an earlier heartbeat.
		}
	}
}
