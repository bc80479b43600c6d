package client

import (
	"context"
	"errors"
	"io"
	"time"

	"google.golang.org/grpc"
)

// Play and WatchTournament get a heartbeat after each heartbeatInterval. Any stream that is silent for heartbeatTimeout
// is reopened, even if its connection works. Keepalive pings cannot detect such a stream, because a proxy answers them
// itself.
const (
	heartbeatInterval = 10 * time.Second
	heartbeatTimeout  = 2*heartbeatInterval + time.Second
)

type receiver[Resp any] interface{ Recv() (*Resp, error) }

// receive opens one stream and passes each message to handle. It returns nil when handle returns false, io.EOF when
// the stream ends normally, and otherwise the error that ended the stream. handle must call r.succeeded if the
// message shows that the server is available.
func receive[Resp any](
	ctx context.Context, r *retrier,
	open func(context.Context, ...grpc.CallOption) (receiver[Resp], error),
	handle func(*Resp) (more bool),
) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timeout := time.AfterFunc(heartbeatTimeout, func() { cancel(errNoResponse) })
	defer timeout.Stop()
	reopen := r.client.link.streamContext()
	defer context.AfterFunc(reopen, func() { cancel(errNoResponse) })()

	var a attempt
	r.beginAttempt()
	stream, err := open(r.authorize(ctx), a.options()...)
	for err == nil {
		var resp *Resp
		if resp, err = stream.Recv(); err != nil {
			break
		}
		timeout.Stop() // Time spent in handle does not count toward the timeout.
		r.answered()
		r.resuming = true
		if !handle(resp) {
			return nil
		}
		timeout.Reset(heartbeatTimeout)
	}
	switch {
	case errors.Is(err, io.EOF):
		return io.EOF
	case reopen.Err() != nil, errors.Is(context.Cause(ctx), errNoResponse):
		return errNoResponse
	default:
		return a.failure(r.client, err)
	}
}

// receiveToEnd is like receive, for a stream that the server ends after its last message. It returns nil instead of
// io.EOF.
func receiveToEnd[Req, Resp any](
	ctx context.Context, r *retrier,
	method func(context.Context, Req, ...grpc.CallOption) (grpc.ServerStreamingClient[Resp], error),
	req Req, handle func(*Resp) (more bool),
) error {
	open := func(ctx context.Context, options ...grpc.CallOption) (receiver[Resp], error) {
		return method(ctx, req, options...)
	}
	err := receive(ctx, r, open, handle)
	if errors.Is(err, io.EOF) {
		r.succeeded()
		return nil
	}
	return err
}
