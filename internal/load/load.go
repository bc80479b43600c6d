// Package load plays matches against a server as fast as it will go, and checks
// all that it answers.
package load

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
)

// Config describes a load.
type Config struct {
	// Matches is how many are played at once, each player on a connection of
	// their own. A match fills its board to a draw, and another begins.
	Matches int
	// Size is the side of the board, 3 or more.
	Size int
	// Spectators watch each match, on a connection each.
	Spectators int
	SignupCode string
	// Dial makes the nth connection.
	Dial func(n int) (*grpc.ClientConn, error)
}

// A Load is players who have signed up and are ready to play.
type Load struct {
	Config
	tables  []*table
	conns   []*grpc.ClientConn
	moves   atomic.Int64
	limited atomic.Int64
}

// New connects and signs up.
func New(ctx context.Context, config Config) (_ *Load, err error) {
	l := &Load{Config: config}
	defer func() {
		if err != nil {
			l.Close(ctx)
		}
	}()
	draw := drawnGame(config.Size)
	for range config.Matches {
		t := &table{load: l, draw: draw}
		for range 2 + config.Spectators {
			conn, err := config.Dial(len(l.conns))
			if err != nil {
				return nil, err
			}
			l.conns, t.seats = append(l.conns, conn), append(t.seats, newSeat(conn))
		}
		l.tables = append(l.tables, t)
	}
	return l, l.each(ctx, 64, (*table).signUp)
}

// each runs f for every table, up to limit at once, until one fails.
func (l *Load) each(ctx context.Context, limit int, f func(*table, context.Context) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(limit)
	for _, t := range l.tables {
		group.Go(func() error { return f(t, ctx) })
	}
	return group.Wait()
}

// Moves returns how many have been made so far.
func (l *Load) Moves() int64 { return l.moves.Load() }

// A Result is what a run measured. Setting matches up counts toward its time.
type Result struct {
	Moves          int     `json:"moves"`
	Seconds        float64 `json:"seconds"`
	MovesPerSecond float64 `json:"moves_per_second"`
	// The latencies run from sending a move until the opponent has it.
	P50 float64 `json:"p50_ms"`
	P99 float64 `json:"p99_ms"`
	// RateLimited counts the calls that a limit held back.
	RateLimited int64 `json:"rate_limited"`
}

// Run plays for a time. Matches that are under way when it is up stay open, and
// go on in the next Run.
func (l *Load) Run(ctx context.Context, d time.Duration) (Result, error) {
	began := time.Now()
	err := l.each(ctx, -1, func(t *table, stop context.Context) error {
		for t.latencies = nil; time.Since(began) < d && stop.Err() == nil; {
			if err := t.step(ctx); err != nil {
				return fmt.Errorf("game %s: %w", t.game, err)
			}
		}
		return nil
	})
	r := Result{Seconds: time.Since(began).Seconds(), RateLimited: l.limited.Load()}
	var all []time.Duration
	for _, t := range l.tables {
		all = append(all, t.latencies...)
	}
	if slices.Sort(all); len(all) > 0 {
		r.Moves, r.MovesPerSecond = len(all), float64(len(all))/r.Seconds
		r.P50, r.P99 = float64(all[len(all)/2].Microseconds())/1000, float64(all[len(all)*99/100].Microseconds())/1000
	}
	return r, err
}

// Open begins a match at every table, and leaves it idle.
func (l *Load) Open(ctx context.Context) error {
	return l.each(ctx, 64, func(t *table, _ context.Context) error { return t.begin(ctx) })
}

// Close resigns the matches that are open, and hangs up.
func (l *Load) Close(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	_ = l.each(ctx, 64, (*table).resign) // or else they time out
	for _, conn := range l.conns {
		_ = conn.Close()
	}
}
