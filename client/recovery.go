package client

import (
	"context"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// A connection can die without an error, for example when a laptop changes networks. The client suspects this when a
// Watch misses its heartbeats, or when a probe, which is a cheap call, gets no answer. It then reports the server as
// unavailable, and opens new connections until one of them answers a probe.
//
// The suspected connection stays in use until then, and the search ends if the awaited response arrives after all. So
// a link that is only slow keeps its connection, because a new one would be slower still.
const (
	// watchHeartbeat is the heartbeat interval of Watch, and watchTimeout is how long a Watch may be silent.
	watchHeartbeat = time.Second
	watchTimeout   = 2500 * time.Millisecond

	// probeDelay is how long any other call waits for a response before it sends a probe. If the probe is answered, the
	// call is only slow, and sends another probe after each slowProbeDelay.
	probeDelay     = 1500 * time.Millisecond
	slowProbeDelay = 10 * time.Second
	// probeTimeout is how much longer than the previous probe a probe may take.
	probeTimeout = time.Second

	// redialInterval is the time between new connections, because one that was opened during an outage can be dead too.
	// Each has candidateTimeout to connect and answer.
	redialInterval   = time.Second
	candidateTimeout = 2 * connectTimeout

	// minGrace and maxGrace are the limits of nextGrace. A connection is short-lived if it is replaced within shortLife
	// after its grace period.
	minGrace  = 5 * time.Second
	maxGrace  = time.Minute
	shortLife = 10 * time.Second
)

var errNoResponse = status.Error(codes.Unavailable, "the server stopped responding")

// beginAttempt starts the watchdog for an attempt, unless it is still running because the server did not answer the
// previous attempt.
func (r *retrier) beginAttempt() {
	r.conn = r.client.link.current()
	if r.cancelWatchdog == nil {
		r.keepProbing(time.Time{})
	}
}

// keepProbing starts a watchdog that sends a probe after each probeDelay until the given time, and then less often.
func (r *retrier) keepProbing(until time.Time) {
	r.startWatchdog(probeDelay, func(ctx context.Context) { r.monitor(ctx, until) })
}

// expectHeartbeat starts the watchdog for the next message of a Watch stream.
func (r *retrier) expectHeartbeat() {
	r.startWatchdog(watchTimeout, func(ctx context.Context) {
		r.reconnect(ctx, r.client.link.current())
		if sleep(ctx, probeDelay) {
			r.monitor(ctx, time.Time{})
		}
	})
}

// startWatchdog calls expired after a delay. The context of that call is done when the watchdog is stopped.
func (r *retrier) startWatchdog(delay time.Duration, expired func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	timer := time.AfterFunc(delay, func() { expired(ctx) })
	r.cancelWatchdog = func() {
		timer.Stop()
		cancel()
	}
}

func (r *retrier) stopWatchdog() {
	if r.cancelWatchdog != nil {
		r.cancelWatchdog()
		r.cancelWatchdog = nil
	}
}

// monitor checks the current connection repeatedly until ctx is done.
func (r *retrier) monitor(ctx context.Context, oftenUntil time.Time) {
	for {
		r.check(ctx, r.client.link.current())
		delay := slowProbeDelay
		if time.Now().Before(oftenUntil) {
			delay = probeDelay
		}
		if !sleep(ctx, delay) {
			return
		}
	}
}

// check probes conn, and reconnects if the answer is late. It returns when the server has answered on any connection,
// or when ctx is done.
func (r *retrier) check(ctx context.Context, conn *connection) {
	unanswered, answered := context.WithCancel(ctx)
	defer answered()
	timeout := probeTimeout + time.Duration(conn.roundTrip.Load())
	result := conn.probes.DoChan("", func() (any, error) {
		began := time.Now()
		err := r.client.probe(conn.abandoned, conn)
		if err == nil {
			conn.roundTrip.Store(int64(time.Since(began)))
		}
		return nil, err
	})
	go func() {
		if (<-result).Err == nil {
			answered()
			r.client.availability.connected()
		}
	}()
	if sleep(unanswered, timeout) {
		r.reconnect(unanswered, conn)
	}
}

// probe returns nil if the server answers on conn, even if the answer is an error such as RATE_LIMITED.
func (c *Client) probe(ctx context.Context, conn *connection) error {
	var a attempt
	_, err := pb.NewTicTacToeClient(conn).GetServerInfo(ctx, &pb.GetServerInfoRequest{}, a.options()...)
	canceled := ctx.Err() != nil || status.Code(err) == codes.Canceled // Closing the client also cancels the probe.
	if err != nil && (canceled || fromStatus(a.failure(c, err), c.addr).unanswered()) {
		return err
	}
	c.reached.Store(true)
	return nil
}

// reconnect reports that the server is not responding on old, and searches for a connection to replace it. It returns
// when old has been replaced, or when ctx is done.
func (r *retrier) reconnect(ctx context.Context, old *connection) {
	c := r.client
	if c.reached.Load() && old.abandoned.Err() == nil {
		c.availability.lost(ctx, r, fromStatus(errNoResponse, c.addr))
	}
	select {
	case old.replacing <- struct{}{}:
		defer func() { <-old.replacing }()
	case <-ctx.Done():
		return
	}
	if old.abandoned.Err() != nil || !sleep(ctx, time.Until(old.adopted.Add(old.grace))) {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	working := make(chan *connection)
	for grace := old.nextGrace(); ; grace = 0 { // If the first new connection fails too, the outage was real.
		go c.tryConnection(ctx, grace, working)
		select {
		case next := <-working:
			c.link.adopt(next)
			return
		case <-time.After(redialInterval):
		case <-ctx.Done():
			return
		}
	}
}

// tryConnection opens a new connection, and sends it to working if the server answers on it.
func (c *Client) tryConnection(ctx context.Context, grace time.Duration, working chan<- *connection) {
	conn, err := c.link.newConnection()
	if err != nil {
		return
	}
	conn.grace = grace
	ctx, cancel := context.WithTimeout(ctx, candidateTimeout)
	defer cancel()
	if c.probe(ctx, conn) == nil {
		select {
		case working <- conn:
			return
		case <-ctx.Done():
		}
	}
	conn.abandon()
}

// nextGrace returns the grace period of the connection that replaces c. If connections are replaced in quick
// succession, they are probably not dead, but delayed by an overloaded server or a large reply. The grace period then
// doubles, so that slow calls can finish.
func (c *connection) nextGrace() time.Duration {
	if time.Since(c.adopted) > c.grace+shortLife {
		return 0
	}
	return min(max(2*c.grace, minGrace), maxGrace)
}

// sleep waits for d, and reports whether ctx is still not done.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
