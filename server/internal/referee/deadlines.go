package referee

import (
	"context"
	"errors"
	"math"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	sweepInterval = 200 * time.Millisecond
	sweepSize     = 256
	// A gap of pauseGap between sweeps means that the process was frozen.
	pauseGap = time.Second
	// maxGrace caps the fresh time that a clock gets after downtime.
	maxGrace = time.Minute
)

// keepTime attends to the games that are due. One indexed query finds them, so
// an idle game costs neither a timer nor a goroutine.
func (r *Referee) keepTime(ctx context.Context) {
	last, probed := time.Now(), time.Now()
	every(ctx, sweepInterval, func() {
		// Round(0) compares wall clocks, which go on while a machine sleeps.
		paused := time.Since(last.Round(0)) > pauseGap
		_, down := r.uptime.state()
		// A shared store may be refusing other servers' moves while we are idle.
		if down || paused || r.shared != nil && time.Since(probed) >= time.Second {
			if probed = time.Now(); r.write(store.Probe{}) == nil && (down || paused) {
				r.uptime.resume(time.Now())
			}
		}
		now := time.Now()
		r.sweep(ctx, now)
		r.rooms.tidy(now)
		last = now
	})
}

// sweep attends to what was due at now.
func (r *Referee) sweep(ctx context.Context, now time.Time) {
	for began := time.Now(); time.Since(began) < sweepInterval; {
		upSince, down := r.uptime.state()
		if down {
			return
		}
		due, err := r.store.Due(ctx, now, sweepSize)
		if r.uptime.observe(err) != nil {
			return
		}
		var group errgroup.Group // together, so that they share commits
		for _, id := range due {
			group.Go(func() error { return r.attend(ctx, id, now, upSince) })
		}
		if group.Wait() != nil || len(due) < sweepSize {
			return
		}
	}
}

// attend times a game out, or says when to look at it again.
func (r *Referee) attend(ctx context.Context, id match.ID, now, upSince time.Time) error {
	m, err := r.Get(ctx, id)
	if errors.Is(err, store.ErrUnavailable) || ctx.Err() != nil {
		return err
	} else if err != nil { // One damaged game must not hold up the others.
		r.log.Error("cannot keep a game's clock", "game", id, "error", err)
		return r.write(store.Postpone{Game: id, Version: math.MaxInt32, Due: now.Add(time.Hour)})
	}

	// Nobody loses for the server's downtime.
	deadline := upSince.Add(min(m.Allowance(), maxGrace))
	if m.Deadline().After(deadline) {
		deadline = m.Deadline()
	}
	switch {
	case m.ComputerToMove() != 0: // Nor does the computer: its turn was dropped.
		r.computer.notice(m.Snapshot)
		deadline = now.Add(time.Second)
	case !now.Before(deadline):
		_, err = r.Do(ctx, id, match.Expire{Version: m.Version})
		return err
	}
	return r.write(store.Postpone{Game: id, Version: m.Version, Due: deadline})
}
