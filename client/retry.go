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

// The delay between attempts stays short, because game clocks resume as soon as the server is available again.
const (
	minRetryDelay = 50 * time.Millisecond
	maxRetryDelay = 500 * time.Millisecond
)

// call makes a unary call, and retries it until it succeeds, fails permanently or ctx is done. The call must be
// safe to retry.
func call[Req, Resp any](
	ctx context.Context, c *Client, method func(context.Context, Req, ...grpc.CallOption) (*Resp, error), req Req,
) (*Resp, error) {
	r := retrier{client: c}
	defer r.close()
	for reopened := false; ; {
		var a attempt
		r.beginAttempt()
		resp, err := method(r.authorize(ctx), req, a.options()...)
		if err == nil {
			r.succeeded()
			return resp, nil
		}
		replaced := errors.Is(err, errNoResponse)
		err = a.failure(c, err)
		if !reopened && !replaced && ctx.Err() == nil && fromStatus(err, c.addr).unanswered() {
			// Whatever broke this call might have broken the streams too, without an error.
			c.link.reopenStreams()
			reopened = true
		}
		if err := r.failed(ctx, err); err != nil {
			return nil, err
		}
	}
}

// A retrier decides whether and when to retry one call. Call close when the call ends.
type retrier struct {
	client *Client
	delay  time.Duration
	// resuming is true if the call is a stream that the server accepted on an earlier attempt. A quota error is then
	// temporary: the failed stream still counts against the quota, but only until the server detects the failure.
	resuming bool
	// cause is the error of the last attempt.
	cause error
	// token is the token that the last attempt sent.
	token string
	// conn was the current connection when the last attempt began.
	conn *connection
	// isWatch is true if the call is a Watch.
	isWatch bool
	// cancelWatchdog is nil unless the call is waiting for the server. See recovery.go.
	cancelWatchdog func()
}

func (r *retrier) close() {
	r.stopWatchdog()
	if r.isWatch {
		r.client.availability.forget(r)
	}
}

// authorize returns the context for an attempt, with the client's current token in its metadata.
func (r *retrier) authorize(ctx context.Context) context.Context {
	r.token = r.client.Token()
	if r.token == "" {
		return ctx
	}
	return metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+r.token)
}

// answered records that the server has answered, and resets the backoff.
func (r *retrier) answered() {
	r.stopWatchdog()
	r.delay = 0
	r.cause = nil
	r.client.reached.Store(true)
}

// succeeded is like answered, and also records that the server is available.
func (r *retrier) succeeded() {
	r.answered()
	r.client.availability.restored(r)
}

// failed handles the error of an attempt. If the call should be retried, it waits until the retry is due and
// returns nil. Otherwise it returns the error to report to the caller.
func (r *retrier) failed(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return r.interrupted(ctx)
	}
	e := fromStatus(err, r.client.addr)
	if !e.unanswered() {
		r.stopWatchdog()
	}
	deadline, hasDeadline := ctx.Deadline()
	switch {
	case hasDeadline && time.Until(deadline) < time.Second && status.Code(err) == codes.DeadlineExceeded:
		<-ctx.Done() // The deadline expired slightly earlier on the server.
		return r.interrupted(ctx)
	case errors.Is(e, ErrInvalidToken) && r.token != r.client.Token():
		return nil // The token was replaced during the attempt.
	case errors.Is(e, ErrRateLimited), errors.Is(e, ErrQuotaExceeded) && r.resuming:
		return r.wait(ctx, e)
	case status.Code(e) == codes.Internal && status.Code(r.cause) != codes.Internal:
		// A proxy that loses its connection to the server resets its streams, which gRPC reports as Internal. A
		// real server error has the same code but happens again, so retry only once.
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
	r.client.availability.lost(ctx, r, e)
	return r.wait(ctx, e)
}

// wait sleeps for the delay that the server requested, plus an exponential backoff with jitter, so that clients
// that failed at the same time do not all retry at the same time. An unanswered attempt is retried as
// soon as its connection has been replaced, because the new connection is known to work.
func (r *retrier) wait(ctx context.Context, e *Error) error {
	r.cause = e
	r.delay = min(max(2*r.delay, minRetryDelay), maxRetryDelay)
	var replaced <-chan struct{}
	if e.unanswered() {
		replaced = r.conn.abandoned.Done()
	}
	select {
	case <-replaced:
		return nil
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
