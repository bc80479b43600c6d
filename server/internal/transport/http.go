package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/admit"
)

// An HTTPServer speaks HTTP on a port.
type HTTPServer struct{ http *http.Server }

// NewHTTPServer returns a server of the page and the service, with TLS unless secure
// is nil. Pages from other origins than those given are rejected.
func NewHTTPServer(d *Dispatcher, origins []string, secure *tls.Config) (HTTPServer, error) {
	handler, err := d.routes(origins)
	s := &http.Server{
		Handler:        d.meterReplies(handler),
		ConnContext:    d.httpConnContext,
		Protocols:      new(http.Protocols),
		TLSConfig:      secure,
		ReadTimeout:    admit.SilenceLimit, // A stream's reply may go on past it.
		IdleTimeout:    admit.IdleLimit,
		MaxHeaderBytes: admit.MaxHeaderSize,
		HTTP2: &http.HTTP2Config{
			MaxConcurrentStreams: admit.MaxCallsPerConnection, SendPingTimeout: time.Minute,
			WriteByteTimeout: admit.StallLimit,
			// A Play stream that is read slowly leaves room for its connection's other calls.
			MaxReceiveBufferPerConnection: 2 * admit.MaxRequestSize, MaxReceiveBufferPerStream: admit.MaxRequestSize,
		},
		ErrorLog: slog.NewLogLogger(d.config.Log.Handler(), slog.LevelDebug), // Anyone can cause these.
	}
	s.Protocols.SetHTTP1(true)
	s.Protocols.SetHTTP2(true)
	s.Protocols.SetUnencryptedHTTP2(true) // A gRPC client may have been given only the link.
	return HTTPServer{s}, err
}

// Serve returns nil once Stop has been called.
func (s HTTPServer) Serve(l net.Listener) (err error) {
	if s.http.TLSConfig != nil {
		err = s.http.ServeTLS(l, "", "")
	} else {
		err = s.http.Serve(l)
	}
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

// Stop lets calls finish until ctx ends, and then closes their connections.
func (s HTTPServer) Stop(ctx context.Context) {
	if s.http.Shutdown(ctx) != nil {
		_ = s.http.Close() // This fails only for listeners, which are closed by now.
	}
}
