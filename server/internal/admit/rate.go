package admit

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

// maxRemembered bounds the callers whom a limit remembers. A caller who is forgotten starts afresh.
const maxRemembered = 1 << 15

// A Rate limits how often each caller may do something.
type Rate[K comparable] struct {
	what      string
	perSecond rate.Limit
	burst     int
	buckets   *lru.Cache[K, *rate.Limiter]
}

// NewRate allows each caller a burst, which is made up again at perSecond.
func NewRate[K comparable](what string, perSecond float64, burst int) *Rate[K] {
	buckets, _ := lru.New[K, *rate.Limiter](maxRemembered) // New fails only on a size below 1.
	return &Rate[K]{what, rate.Limit(perSecond), burst, buckets}
}

// Take uses one of a caller's turns, or returns an *Error.
func (r *Rate[K]) Take(caller K) error {
	if r == nil {
		return nil
	}
	if r.bucketOf(caller).Allow() {
		return nil
	}
	return r.refusal()
}

// Pacer returns a function that uses one of a caller's turns, and waits for one if none is left.
func (r *Rate[K]) Pacer(caller K) func(context.Context) error {
	if r == nil {
		return context.Context.Err
	}
	bucket := r.bucketOf(caller)
	return func(ctx context.Context) error {
		if delay := bucket.Reserve().Delay(); delay > 0 {
			select {
			case <-time.After(delay):
			case <-ctx.Done():
			}
		}
		return ctx.Err()
	}
}

// Charge uses one of a caller's turns. If none is left, it uses one yet to come.
func (r *Rate[K]) Charge(caller K) {
	if r != nil {
		r.bucketOf(caller).Reserve()
	}
}

func (r *Rate[K]) bucketOf(caller K) *rate.Limiter {
	return remembered(r.buckets, caller, func() *rate.Limiter { return rate.NewLimiter(r.perSecond, r.burst) })
}

// Check returns what Take would, and uses nothing.
func (r *Rate[K]) Check(caller K) error {
	if r == nil {
		return nil
	}
	if bucket, ok := r.buckets.Peek(caller); ok && bucket.Tokens() < 1 {
		return r.refusal()
	}
	return nil
}

// refusal asks for the time that one turn takes, but never so little that
// trying again is itself a flood.
func (r *Rate[K]) refusal() error {
	return &Error{What: r.what, RetryAfter: max(time.Duration(float64(time.Second)/float64(r.perSecond)), 100*time.Millisecond)}
}

// remembered returns what a cache holds for a caller, which it first makes if need be.
func remembered[K comparable, V any](cache *lru.Cache[K, V], caller K, create func() V) V {
	if value, ok := cache.Get(caller); ok {
		return value
	}
	value := create()
	if rival, found, _ := cache.PeekOrAdd(caller, value); found {
		return rival
	}
	return value
}
