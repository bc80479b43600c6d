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

// httpConnContext is the ConnContext of an http.Server whose handler is wrapped in meterReplies.
func (d *Dispatcher) httpConnContext(ctx context.Context, conn net.Conn) context.Context {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	return context.WithValue(ctx, outboxKey{}, d.config.Gate.Backlog.Open(func() { reset(conn) }))
}

func httpOutbox(r *http.Request) *admit.Outbox { return r.Context().Value(outboxKey{}).(*admit.Outbox) }

// meterReplies tells a connection's outbox of each write, so that a client that stops reading is disconnected.
func (d *Dispatcher) meterReplies(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		peer, _ := netip.ParseAddrPort(r.RemoteAddr)
		from := d.config.Gate.Proxies.Origin(peer.Addr(), r.Header.Values("X-Forwarded-For"))
		metered := &meteredWriter{ResponseWriter: w, outbox: httpOutbox(r), from: from}
		next.ServeHTTP(metered, r)

		// The server would send what is still buffered after this has returned, unmetered.
		if r.ProtoMajor > 1 {
			metered.Flush()
		} else { // A connection has only one such reply at a time.
			_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(admit.StallLimit))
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
	_ = w.outbox.Write(w.from, http.NewResponseController(w.ResponseWriter).Flush) // The next write fails too.
}

// ReadFrom copies through a smaller buffer than io.Copy would, since each stalled call keeps its own.
func (w *meteredWriter) ReadFrom(r io.Reader) (int64, error) {
	return io.CopyBuffer(struct{ io.Writer }{w}, r, make([]byte, 4<<10))
}

// Unwrap is for http.ResponseController.
func (w *meteredWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
