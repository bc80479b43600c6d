package client

import (
	"context"
	"errors"
	"io"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// A stream that has missed two heartbeats is taken for dead. Pings cannot tell,
// as a proxy answers them itself.
const (
	heartbeat = 10 * time.Second
	deadAfter = 2*heartbeat + time.Second
)

var errSilent = status.Error(codes.Unavailable, "the server stopped responding")

type receiver[Resp any] interface{ Recv() (*Resp, error) }

// receive opens one stream, and passes what it receives to take. It returns nil once
// take wants no more, io.EOF at the stream's end, and otherwise why it has broken.
func receive[Resp any](
	ctx context.Context, r *retrier, open func(context.Context, ...grpc.CallOption) (receiver[Resp], error), take func(*Resp) (more bool),
) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(deadAfter, func() { cancel(errSilent) })
	defer silence.Stop()

	var a attempt
	stream, err := open(r.authorize(ctx), a.options()...)
	for err == nil {
		var resp *Resp
		if resp, err = stream.Recv(); err != nil {
			break
		}
		silence.Stop() // The time that the caller takes is not the server's silence.
		r.succeeded()
		r.resuming = true
		if !take(resp) {
			return nil
		}
		silence.Reset(deadAfter)
	}
	switch {
	case errors.Is(err, io.EOF):
		return io.EOF
	case errors.Is(context.Cause(ctx), errSilent):
		return errSilent
	default:
		return a.failure(r.client, err)
	}
}

// receiveToEnd is receive for a stream that the server ends when all has been said. That returns nil too.
func receiveToEnd[Req, Resp any](
	ctx context.Context, r *retrier, method func(context.Context, Req, ...grpc.CallOption) (grpc.ServerStreamingClient[Resp], error),
	req Req, take func(*Resp) (more bool),
) error {
	open := func(ctx context.Context, options ...grpc.CallOption) (receiver[Resp], error) {
		return method(ctx, req, options...)
	}
	err := receive(ctx, r, open, take)
	if errors.Is(err, io.EOF) {
		r.succeeded()
		return nil
	}
	return err
}
