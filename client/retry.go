package client

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

// The wait between attempts stays short, since clocks run again as soon as the
// server is back.
const (
	minRetryDelay = 50 * time.Millisecond
	maxRetryDelay = 500 * time.Millisecond
)

// call makes a unary call that is safe to repeat, until it has an answer.
func call[Req, Resp any](ctx context.Context, c *Client, method func(context.Context, Req, ...grpc.CallOption) (*Resp, error), req Req) (*Resp, error) {
	r := retrier{client: c}
	for {
		var a attempt
		resp, err := method(r.authorize(ctx), req, a.options()...)
		if err == nil {
			r.succeeded()
			return resp, nil
		}
		if err := r.failed(ctx, a.failure(c, err)); err != nil {
			return nil, err
		}
	}
}

// A retrier paces the attempts at one call.
type retrier struct {
	client *Client
	delay  time.Duration
	// resuming says that the call is a stream that has had its share of the
	// quota, which the server will give back once it misses the broken one.
	resuming bool
	// cause is why the last attempt failed.
	cause error
	// token is the one that the last attempt carried.
	token string
}

// authorize returns the context for an attempt.
func (r *retrier) authorize(ctx context.Context) context.Context {
	r.token = r.client.Token()
	if r.token == "" {
		return ctx
	}
	return metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+r.token)
}

// succeeded notes that the server has answered.
func (r *retrier) succeeded() {
	r.delay = 0
	r.cause = nil
	r.client.reportBack()
}

func (c *Client) reportBack() {
	c.reached.Store(true)
	if c.away.Swap(false) && c.onConnection != nil {
		c.onConnection(nil)
	}
}

// failed returns nil once it is time for another attempt, or else the error to
// give up with.
func (r *retrier) failed(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return r.interrupted(ctx)
	}
	e := fromStatus(err, r.client.addr)
	deadline, hasDeadline := ctx.Deadline()
	switch {
	case hasDeadline && time.Until(deadline) < time.Second && status.Code(err) == codes.DeadlineExceeded:
		<-ctx.Done() // The server's copy of our deadline ran out a moment early.
		return r.interrupted(ctx)
	case errors.Is(e, ErrInvalidToken) && r.token != r.client.Token():
		return nil // The token has been replaced meanwhile.
	case errors.Is(e, ErrRateLimited), errors.Is(e, ErrQuotaExceeded) && r.resuming:
		return r.wait(ctx, e)
	case status.Code(e) == codes.Internal && status.Code(r.cause) != codes.Internal:
		// A proxy that loses the server resets its streams, which gRPC calls internal.
		// A fault of the server's own has the same code, and comes again.
		return r.wait(ctx, e)
	case !errors.Is(e, ErrUnavailable):
		if e.Reason != "" {
			r.succeeded()
		}
		return e
	case e.Reason == "" && !r.client.reached.Load():
		return e
	}
	r.client.reached.Store(true)
	if !r.client.away.Swap(true) && r.client.onConnection != nil {
		r.client.onConnection(e)
	}
	return r.wait(ctx, e)
}

// wait takes as long as the server asks, and a growing random time besides, so
// that clients who failed together do not come back together.
func (r *retrier) wait(ctx context.Context, e *Error) error {
	r.cause = e
	r.delay = min(max(2*r.delay, minRetryDelay), maxRetryDelay)
	select {
	case <-time.After(e.RetryAfter + r.delay/2 + rand.N(r.delay/2)):
		return nil
	case <-ctx.Done():
		return r.interrupted(ctx)
	}
}

func (r *retrier) interrupted(ctx context.Context) error {
	if r.cause == nil {
		return ctx.Err()
	}
	return fmt.Errorf("%w (%w)", r.cause, ctx.Err())
}
