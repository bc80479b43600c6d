package transport

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/netip"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/admit"
)

type outboxKey struct{}

// httpConnContext is an http.Server.ConnContext function that creates the connection's outbox, for meterReplies.
func (d *Dispatcher) httpConnContext(ctx context.Context, conn net.Conn) context.Context {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	return context.WithValue(ctx, outboxKey{}, d.config.Gate.Backlog.Open(func() { reset(conn) }))
}

func httpOutbox(r *http.Request) *admit.Outbox { return r.Context().Value(outboxKey{}).(*admit.Outbox) }

// meterReplies makes every write of a reply go through the connection's outbox, which disconnects a client that stops
// reading.
func (d *Dispatcher) meterReplies(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		peer, _ := netip.ParseAddrPort(r.RemoteAddr)
		from := d.config.Gate.Proxies.Origin(peer.Addr(), r.Header.Values("X-Forwarded-For"))
		metered := &meteredWriter{ResponseWriter: w, outbox: httpOutbox(r), from: from}
		next.ServeHTTP(metered, r)

		// After this handler returns, net/http would send any buffered data without metering it.
		if r.ProtoMajor > 1 {
			metered.Flush()
		} else { // An HTTP/1 connection has only one reply at a time, so a deadline is enough.
			_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(admit.StallTimeout))
		}
	})
}

type meteredWriter struct {
	http.ResponseWriter
	outbox *admit.Outbox
	from   admit.Address
}

func (w *meteredWriter) Write(p []byte) (n int, err error) {
	err = w.outbox.Write(w.from, func() (err error) {
		n, err = w.ResponseWriter.Write(p)
		return err
	})
	return n, err
}

func (w *meteredWriter) Flush() {
	// If this fails, the next write reports the error.
	_ = w.outbox.Write(w.from, http.NewResponseController(w.ResponseWriter).Flush)
}

// ReadFrom copies with a smaller buffer than io.Copy uses, because each stalled call holds its buffer in memory.
func (w *meteredWriter) ReadFrom(r io.Reader) (int64, error) {
	return io.CopyBuffer(struct{ io.Writer }{w}, r, make([]byte, 4<<10))
}

// Unwrap returns the underlying writer, for http.ResponseController.
func (w *meteredWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
