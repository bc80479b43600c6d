// Package load plays matches against a server as fast as it will go, and checks
// every answer.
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
	// their own. Each match fills its board to a draw, and then another begins.
	Matches int
	// Size is the side of the board, 3 or more.
	Size int
	// Spectators is how many watch each match, on a connection each.
	Spectators int
	SignupCode string
	// Dial makes the nth connection.
	Dial func(n int) (*grpc.ClientConn, error)
}

// A Load is a set of players who have signed up and are ready to play.
type Load struct {
	Config  Config
	pairs   []*pair
	conns   []*grpc.ClientConn
	moves   atomic.Int64
	limited atomic.Int64
}

// New makes every connection and signs the players up.
func New(ctx context.Context, config Config) (_ *Load, err error) {
	l := &Load{Config: config}
	defer func() {
		if err != nil {
			l.Close(ctx)
		}
	}()
	draw := drawnGame(config.Size)
	for range config.Matches {
		p := &pair{load: l, draw: draw}
		for range 2 + config.Spectators {
			conn, err := config.Dial(len(l.conns))
			if err != nil {
				return nil, err
			}
			l.conns = append(l.conns, conn)
			p.clients = append(p.clients, newClient(conn))
		}
		l.pairs = append(l.pairs, p)
	}
	return l, l.forEachPair(ctx, 64, (*pair).signUp)
}

// forEachPair runs f for every pair, up to limit at once, until one fails.
func (l *Load) forEachPair(ctx context.Context, limit int, f func(*pair, context.Context) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(limit)
	for _, p := range l.pairs {
		group.Go(func() error { return f(p, ctx) })
	}
	return group.Wait()
}

// Moves returns how many moves have been made so far.
func (l *Load) Moves() int64 { return l.moves.Load() }

// A Result is what a run measured. Setting matches up counts toward its time.
type Result struct {
	Moves          int     `json:"moves"`
	Seconds        float64 `json:"seconds"`
	MovesPerSecond float64 `json:"moves_per_second"`
	// P50 and P99 are percentiles of the time from sending a move until the opponent has it.
	P50 float64 `json:"p50_ms"`
	P99 float64 `json:"p99_ms"`
	// RateLimited counts the calls that a limit held back.
	RateLimited int64 `json:"rate_limited"`
}

// Run plays for the duration d, and makes at least one move in each match. Matches that are
// under way when it ends stay open, and go on in the next Run.
func (l *Load) Run(ctx context.Context, d time.Duration) (Result, error) {
	began := time.Now()
	err := l.forEachPair(ctx, -1, func(p *pair, stop context.Context) error {
		p.latencies = nil
		for stop.Err() == nil {
			if err := p.playMove(ctx); err != nil {
				return fmt.Errorf("game %s: %w", p.gameID, err)
			}
			if time.Since(began) >= d {
				break
			}
		}
		return nil
	})
	var latencies []time.Duration
	for _, p := range l.pairs {
		latencies = append(latencies, p.latencies...)
	}
	r := summarize(len(latencies), time.Since(began), latencies)
	r.RateLimited = l.limited.Load()
	return r, err
}

func summarize(moves int, took time.Duration, latencies []time.Duration) Result {
	r := Result{Moves: moves, Seconds: took.Seconds(), MovesPerSecond: float64(moves) / took.Seconds()}
	if len(latencies) > 0 {
		slices.Sort(latencies)
		r.P50 = float64(latencies[len(latencies)/2].Microseconds()) / 1000
		r.P99 = float64(latencies[len(latencies)*99/100].Microseconds()) / 1000
	}
	return r
}

// Open begins a match for every pair, and leaves it idle.
func (l *Load) Open(ctx context.Context) error {
	return l.forEachPair(ctx, 64, func(p *pair, _ context.Context) error { return p.beginMatch(ctx) })
}

// Close resigns the matches that are open, and closes the connections.
func (l *Load) Close(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	_ = l.forEachPair(ctx, 64, (*pair).resign) // A match that is left open times out.
	for _, conn := range l.conns {
		_ = conn.Close()
	}
}
