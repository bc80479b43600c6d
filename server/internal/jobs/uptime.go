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

// Uptime tracks outages, which are times in which no server could commit anything. The store records them
// from the gaps between commits, so a server only has to send heartbeats and read what has been recorded.
type Uptime struct {
	db       store.DB
	log      *slog.Logger
	onHealth func(healthy bool)
	onOutage []func()

	known atomic.Pointer[Known]

	// beating is held for each heartbeat, and guards the fields below it.
	beating    *semaphore.Weighted
	failure    error
	failedAt   time.Time
	lastOutage time.Time
	// failedCommits is what DB.Failures returned before the last heartbeat that was forced to disk.
	failedCommits int64
	// idle says that the last heartbeat succeeded, but was not durable.
	idle bool
	// logged is the failure that was last logged.
	logged   string
	loggedAt time.Time
}

// Known is every outage that began before Until, which is zero while heartbeats fail.
type Known struct {
	Outages match.Outages
	Until   time.Time
}

// Stale reports whether the last heartbeat failed, or was longer ago than even a slow store would make it.
func (k Known) Stale() bool { return time.Since(k.Until.Round(0)) > 10*store.HeartbeatInterval }

// NewUptime returns a tracker that knows of no outages yet. It calls onHealth when this server can no
// longer commit, and when it can again.
func NewUptime(db store.DB, log *slog.Logger, onHealth func(healthy bool)) *Uptime {
	u := &Uptime{db: db, log: log, onHealth: onHealth, beating: semaphore.NewWeighted(1)}
	u.known.Store(&Known{})
	return u
}

// OnOutage has f called whenever Known has gained an outage. Call it before Confirm. f must not block.
func (u *Uptime) OnOutage(f func()) { u.onOutage = append(u.onOutage, f) }

// Known returns what the last heartbeat found.
func (u *Uptime) Known() Known { return *u.known.Load() }

// Confirm returns once Known includes every outage that began before t, which must be in the past. It sends
// a heartbeat if necessary. An outage is recorded only once it is over, so nobody may lose on time until
// their deadline has been confirmed.
func (u *Uptime) Confirm(ctx context.Context, t time.Time) error {
	if !u.Known().Until.Before(t) {
		return nil
	}
	asked := time.Now()
	if err := u.beating.Acquire(ctx, 1); err != nil {
		return err
	}
	defer u.beating.Release(1)
	// Callers that have waited for another's heartbeat share its outcome.
	if !u.Known().Until.Before(t) {
		return nil
	} else if u.failure != nil && u.failedAt.After(asked) {
		return u.failure
	}

	err := u.beat(context.WithoutCancel(ctx))
	if err != nil && u.failure == nil {
		u.known.Store(&Known{Outages: u.Known().Outages})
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

// logFailure logs the first failure, and later ones whose cause is new, since the first is seldom what
// keeps a store unavailable.
func (u *Uptime) logFailure(err error) {
	if u.failure == nil || err.Error() != u.logged && time.Since(u.loggedAt) >= logInterval {
		u.log.Error("cannot commit; calls fail with TRY_AGAIN until the database is available", "error", err)
		u.logged = err.Error()
		u.loggedAt = time.Now()
	}
}

// beat commits, which records any outage that has just ended, and reads the outages again if they have
// changed. It also deletes those that are obsolete.
func (u *Uptime) beat(ctx context.Context) error {
	known := u.Known()
	next := Known{Outages: known.Outages, Until: time.Now()}
	var changes []store.Change
	// The time since known.Until may be an outage that this commit is about to record.
	if obsolete := known.Outages.Obsolete(known.Until); len(obsolete) > 0 {
		changes = append(changes, store.DeleteOutages(obsolete[len(obsolete)-1].To))
		next.Outages = next.Outages[len(obsolete):]
	}
	if err := u.commit(changes); err != nil {
		return err
	}
	last, err := u.db.LastOutage(ctx)
	if err != nil {
		return err
	}
	if last.Equal(u.lastOutage) {
		u.known.Store(&next)
		return nil
	}
	if next.Outages, err = u.db.Outages(ctx); err != nil {
		return err
	}
	u.known.Store(&next)
	u.lastOutage = last
	for _, f := range u.onOutage {
		f()
	}
	return nil
}

// commit makes the heartbeat durable only if it has to be. After a failed commit it has, because nothing
// else shows that the store can write again.
func (u *Uptime) commit(changes []store.Change) error {
	failedCommits := u.db.Failures()
	u.idle = false
	if changes == nil && failedCommits == u.failedCommits {
		err := u.db.Write(store.Write{Conditions: []store.Condition{store.DeadlineIsNear(time.Now())}})
		if errors.Is(err, store.ErrConflict) {
			u.idle = true
			return nil
		} else if !errors.Is(err, store.ErrDamaged) { // With the index of deadlines damaged, any may be near.
			return err
		}
	}
	err := u.db.Write(store.WriteOf(changes...))
	if err == nil {
		u.failedCommits = failedCommits
	}
	return err
}

// run sends heartbeats until ctx ends. It leaves a durable one, so that a restart is not overcounted.
func (u *Uptime) run(ctx context.Context) {
	every(ctx, store.HeartbeatInterval, func(ctx context.Context) {
		_ = u.Confirm(ctx, time.Now()) // Confirm logs a failure.
	})
	if u.beating.TryAcquire(1) {
		defer u.beating.Release(1)
		if u.idle {
			_ = u.db.Write(store.Write{}) // If this fails, the outage begins at an earlier heartbeat.
		}
	}
}
