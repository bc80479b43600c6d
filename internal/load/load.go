// Package load is a load generator. It plays games against a server as fast as the server allows, and verifies every
// response.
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

// Config configures a Load.
type Config struct {
	// Matches is the number of concurrent games. Each player has a separate connection.
	// Every game fills the board and ends in a draw, and then the same players start a new game.
	Matches int
	// Size is the board size, which must be at least 3.
	Size int
	// Spectators is the number of spectators per game. Each has a separate connection.
	Spectators int
	SignupCode string
	// Dial opens the nth connection.
	Dial func(n int) (*grpc.ClientConn, error)
}

// A Load is a set of players who have signed up and are ready to play.
type Load struct {
	config           Config
	pairs            []*pair
	conns            []*grpc.ClientConn
	moves            atomic.Int64
	rateLimitedCalls atomic.Int64
}

// New opens all connections and signs up the players.
func New(ctx context.Context, config Config) (_ *Load, err error) {
	l := &Load{config: config}
	defer func() {
		if err != nil {
			l.Close(ctx)
		}
	}()
	script := drawnGame(config.Size)
	for range config.Matches {
		p := &pair{load: l, script: script}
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

// forEachPair calls f for every pair, with at most limit calls running concurrently, and returns the first error.
// The context that f receives is canceled when any call fails.
func (l *Load) forEachPair(ctx context.Context, limit int, f func(*pair, context.Context) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(limit)
	for _, p := range l.pairs {
		group.Go(func() error { return f(p, ctx) })
	}
	return group.Wait()
}

// MoveCount returns how many moves have been made so far.
func (l *Load) MoveCount() int64 { return l.moves.Load() }

// A Result holds the measurements of one run. The measured time includes the time spent starting games.
type Result struct {
	Moves          int     `json:"moves"`
	Seconds        float64 `json:"seconds"`
	MovesPerSecond float64 `json:"moves_per_second"`
	// P50 and P99 are percentiles of the latency from sending a move until the opponent receives it, in milliseconds.
	P50 float64 `json:"p50_ms"`
	P99 float64 `json:"p99_ms"`
	// RateLimited is the number of calls that were rejected by a rate limit and retried, in all runs so far.
	RateLimited int64 `json:"rate_limited"`
}

// Run plays for the duration d, and makes at least one move in each game. Games that are in progress at the end stay
// open and resume in the next call to Run.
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
	r.RateLimited = l.rateLimitedCalls.Load()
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

// StartGames starts a game for every pair, and makes no moves.
func (l *Load) StartGames(ctx context.Context) error {
	return l.forEachPair(ctx, 64, func(p *pair, _ context.Context) error { return p.startGame(ctx) })
}

// Close resigns the open games and closes the connections.
func (l *Load) Close(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	_ = l.forEachPair(ctx, 64, (*pair).resign) // If resigning fails, the game eventually times out.
	for _, conn := range l.conns {
		_ = conn.Close()
	}
}
