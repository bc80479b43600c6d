package client

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"
	"google.golang.org/grpc"
)

// A link is a client's connection to its server. It sends each call over the current connection, which recovery.go
// replaces if it is dead.
type link struct {
	dial func() (*grpc.ClientConn, error)

	mu     sync.Mutex
	conn   *connection
	closed bool
	// streams is canceled and replaced to make all open streams reopen.
	streams       context.Context
	cancelStreams context.CancelFunc
	// reopened is when a failed call last made the streams reopen.
	reopened time.Time
}

// minReopenInterval limits how often failed calls reopen the streams, so that a client with many games does not
// multiply the load on a server that is failing.
const minReopenInterval = 5 * time.Second

// A connection is one gRPC connection of a link.
type connection struct {
	*grpc.ClientConn
	// abandoned is done when the connection has been replaced, or will not be used.
	abandoned     context.Context
	markAbandoned context.CancelFunc

	// adopted is when the connection became the current one. It is not replaced until grace has passed since then.
	adopted time.Time
	grace   time.Duration
	// probes and replacing limit the connection to one probe and one search for a replacement at a time.
	probes    singleflight.Group
	replacing chan struct{}
	// roundTrip is how long the last successful probe took, in nanoseconds.
	roundTrip atomic.Int64
}

func newLink(dial func() (*grpc.ClientConn, error)) (_ *link, err error) {
	l := &link{dial: dial}
	l.streams, l.cancelStreams = context.WithCancel(context.Background())
	l.conn, err = l.newConnection()
	return l, err
}

// newConnection returns a connection that connects on first use.
func (l *link) newConnection() (*connection, error) {
	clientConn, err := l.dial()
	if err != nil {
		return nil, err
	}
	conn := &connection{ClientConn: clientConn, adopted: time.Now(), replacing: make(chan struct{}, 1)}
	conn.abandoned, conn.markAbandoned = context.WithCancel(context.Background())
	return conn, nil
}

func (c *connection) abandon() {
	c.markAbandoned()
	_ = c.Close() // It fails only if the connection is already closed.
}

func (l *link) current() *connection {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.conn
}

// Invoke implements grpc.ClientConnInterface. It returns errNoResponse if the connection is replaced during the call.
func (l *link) Invoke(ctx context.Context, method string, req, reply any, options ...grpc.CallOption) error {
	conn := l.current()
	// Closing the connection is not enough to end the call, because an interceptor might send it another way.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(conn.abandoned, cancel)()
	err := conn.Invoke(ctx, method, req, reply, options...)
	if err != nil && conn.abandoned.Err() != nil {
		return errNoResponse
	}
	return err
}

// NewStream implements grpc.ClientConnInterface.
func (l *link) NewStream(
	ctx context.Context, desc *grpc.StreamDesc, method string, options ...grpc.CallOption,
) (grpc.ClientStream, error) {
	return l.current().NewStream(ctx, desc, method, options...)
}

// streamContext returns a context that is done when a stream that is opened now must be reopened.
func (l *link) streamContext() context.Context {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.streams
}

// reopenStreams makes all open streams reopen, unless it has done so within minReopenInterval.
func (l *link) reopenStreams() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.reopened) >= minReopenInterval {
		l.reopened = time.Now()
		l.reopenStreamsLocked()
	}
}

func (l *link) reopenStreamsLocked() {
	l.cancelStreams()
	l.streams, l.cancelStreams = context.WithCancel(context.Background())
}

// adopt makes next the current connection. All calls and streams in progress fail, and are retried on next.
func (l *link) adopt(next *connection) {
	l.mu.Lock()
	unused := next
	if !l.closed {
		next.adopted = time.Now()
		unused, l.conn = l.conn, next
		l.reopenStreamsLocked()
	}
	l.mu.Unlock()
	unused.abandon()
}

func (l *link) close() error {
	l.mu.Lock()
	l.closed = true
	l.mu.Unlock()
	return l.current().Close()
}
