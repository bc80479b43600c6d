package admit

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

// maxTrackedCallers is the number of callers for which a limit keeps state. A caller that is evicted starts again with
// a full allowance.
const maxTrackedCallers = 1 << 15

// A RateLimiter limits how often each caller can do something, with one token bucket per caller. A nil *RateLimiter has
// no limit.
type RateLimiter[K comparable] struct {
	what      string
	perSecond rate.Limit
	burst     int
	buckets   *lru.Cache[K, *rate.Limiter]
}

// NewRateLimiter returns a rate limiter whose buckets hold burst tokens and refill at perSecond tokens per second. what
// names the limit in errors.
func NewRateLimiter[K comparable](what string, perSecond float64, burst int) *RateLimiter[K] {
	buckets, _ := lru.New[K, *rate.Limiter](maxTrackedCallers) // New fails only if the size is below 1.
	return &RateLimiter[K]{what, rate.Limit(perSecond), burst, buckets}
}

// Take removes a token from the caller's bucket, or returns an *Error if the bucket is empty.
func (r *RateLimiter[K]) Take(caller K) error {
	if r == nil {
		return nil
	}
	if r.bucketOf(caller).Allow() {
		return nil
	}
	return r.limitError()
}

// Pacer returns a function that removes a token from the caller's bucket, and waits for one if the bucket is empty.
func (r *RateLimiter[K]) Pacer(caller K) func(context.Context) error {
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

// Charge removes a token from the caller's bucket. If the bucket is empty, its balance becomes negative.
func (r *RateLimiter[K]) Charge(caller K) {
	if r != nil {
		r.bucketOf(caller).Reserve()
	}
}

func (r *RateLimiter[K]) bucketOf(caller K) *rate.Limiter {
	return getOrCreate(r.buckets, caller, func() *rate.Limiter { return rate.NewLimiter(r.perSecond, r.burst) })
}

// Check returns the error that Take would return, without removing a token.
func (r *RateLimiter[K]) Check(caller K) error {
	if r == nil {
		return nil
	}
	if bucket, ok := r.buckets.Peek(caller); ok && bucket.Tokens() < 1 {
		return r.limitError()
	}
	return nil
}

// limitError returns the error for an empty bucket. Its retry delay is the time to refill one token, with a minimum so
// that the retries do not flood the server.
func (r *RateLimiter[K]) limitError() error {
	refillOne := time.Duration(float64(time.Second) / float64(r.perSecond))
	return &Error{What: r.what, RetryAfter: max(refillOne, 100*time.Millisecond)}
}

// getOrCreate returns the cached value for a caller. If there is none, it creates one and adds it to the cache.
func getOrCreate[K comparable, V any](cache *lru.Cache[K, V], caller K, create func() V) V {
	if value, ok := cache.Get(caller); ok {
		return value
	}
	value := create()
	if existing, found, _ := cache.PeekOrAdd(caller, value); found {
		return existing
	}
	return value
}
