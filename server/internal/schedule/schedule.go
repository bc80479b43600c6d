// Package schedule keeps a server's time: it learns of the store's outages, and
// finds the games that have fallen due.
//
// An outage is a time in which no server could commit anything. The store records
// it from the gap between two commits, so all that a server must do is to keep
// committing, and to read what has been recorded.
package schedule

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// logInterval is the least time between two reports of one outage.
const logInterval = 5 * time.Second

// A Schedule keeps the time of one server.
type Schedule struct {
	reader   *store.Reader
	writer   *store.Batcher
	log      *slog.Logger
	onHealth func(healthy bool)

	known    atomic.Pointer[Known]
	recorded chan struct{}

	// pulsing is held for each pulse, and guards the fields below it.
	pulsing    *semaphore.Weighted
	failure    error
	failedAt   time.Time
	lastOutage time.Time
	// logged is the failure that was last logged.
	logged   string
	loggedAt time.Time
}

// Known is every outage that began before Until, which is zero while pulses fail.
type Known struct {
	Outages match.Outages
	Until   time.Time
}

// Stale reports whether the last pulse failed, or was longer ago than even a slow
// store would make it.
func (k Known) Stale() bool { return time.Since(k.Until.Round(0)) > 10*store.PulseInterval }

// New returns a schedule that knows of no outages yet. It calls onHealth when
// this server can no longer commit, and when it can again.
func New(reader *store.Reader, writer *store.Batcher, log *slog.Logger, onHealth func(healthy bool)) *Schedule {
	s := &Schedule{
		reader: reader, writer: writer, log: log, onHealth: onHealth,
		recorded: make(chan struct{}, 1), pulsing: semaphore.NewWeighted(1),
	}
	s.known.Store(&Known{})
	return s
}

// Run keeps the store's pulse and has each game that falls due attended to,
// until ctx ends. The two run apart, or a slow sweep would pass for an outage.
func (s *Schedule) Run(ctx context.Context, attend Attend) {
	var wg sync.WaitGroup
	due := &sweeper{schedule: s, attend: attend, setAside: map[store.Seq]time.Time{}}
	wg.Go(func() { Every(ctx, sweepInterval, func() { due.sweep(ctx) }) })
	Every(ctx, store.PulseInterval, func() { _ = s.Confirm(ctx, time.Now()) }) // Confirm logs a failure.
	wg.Wait()
}

// Known returns what the last pulse found.
func (s *Schedule) Known() Known { return *s.known.Load() }

// Recorded yields whenever Known has gained an outage. It is for one receiver.
func (s *Schedule) Recorded() <-chan struct{} { return s.recorded }

// Confirm makes Known reach a time that has passed. Nobody may lose on time before
// it has reached their deadline, since an outage is recorded only once it is over.
func (s *Schedule) Confirm(ctx context.Context, t time.Time) error {
	if !s.Known().Until.Before(t) {
		return nil
	}
	asked := time.Now()
	if err := s.pulsing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.pulsing.Release(1)
	// Those who have waited for another's pulse share its outcome.
	if !s.Known().Until.Before(t) {
		return nil
	} else if s.failure != nil && s.failedAt.After(asked) {
		return s.failure
	}

	err := s.pulse(context.WithoutCancel(ctx))
	if err != nil && s.failure == nil {
		s.known.Store(&Known{Outages: s.Known().Outages})
		s.onHealth(false)
	} else if err == nil && s.failure != nil {
		s.log.Info("the store is back")
		s.onHealth(true)
	}
	if err != nil && ctx.Err() == nil {
		s.logFailure(err)
	}
	s.failure = err
	s.failedAt = time.Now()
	return err
}

// logFailure logs the first failure, and later ones whose cause is new, since the
// first is seldom what keeps a store away.
func (s *Schedule) logFailure(err error) {
	if s.failure == nil || err.Error() != s.logged && time.Since(s.loggedAt) >= logInterval {
		s.log.Error("cannot commit; calls get TRY_AGAIN until the store is back", "error", err)
		s.logged = err.Error()
		s.loggedAt = time.Now()
	}
}

// pulse commits, which records any outage that has just ended, and reads the
// outages again if they have changed. It also deletes those that are obsolete.
func (s *Schedule) pulse(ctx context.Context) error {
	known := s.Known()
	next := Known{Outages: known.Outages, Until: time.Now()}
	var w store.Write
	// The time since known.Until may be an outage that this commit is about to record.
	if obsolete := known.Outages.Obsolete(known.Until); len(obsolete) > 0 {
		w.Add(store.DeleteOutages(obsolete[len(obsolete)-1].To))
		next.Outages = next.Outages[len(obsolete):]
	}
	if err := s.writer.Write(w); err != nil {
		return err
	}
	last, err := s.reader.LastOutage(ctx)
	if err != nil {
		return err
	}
	if last.Equal(s.lastOutage) {
		s.known.Store(&next)
		return nil
	}
	if next.Outages, err = s.reader.Outages(ctx); err != nil {
		return err
	}
	s.known.Store(&next)
	s.lastOutage = last
	select {
	case s.recorded <- struct{}{}:
	default:
	}
	return nil
}

// Every calls f at each interval until ctx ends.
func Every(ctx context.Context, interval time.Duration, f func()) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			f()
		case <-ctx.Done():
			return
		}
	}
}
