package admit

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

// A RateLimiter limits how often each caller can do something, with one token bucket per caller. A nil *RateLimiter has
// no limit.
type RateLimiter[K comparable] struct {
	what      string
	perSecond rate.Limit
	burst     int
	buckets   *lru.Cache[K, *rate.Limiter]
}

// newRateLimiter returns a rate limiter whose buckets hold burst tokens and refill at perSecond tokens per second. what
// names the limit in errors.
func newRateLimiter[K comparable](what string, perSecond float64, burst int) *RateLimiter[K] {
	return &RateLimiter[K]{what, rate.Limit(perSecond), burst, newCallerCache[K, *rate.Limiter]()}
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
