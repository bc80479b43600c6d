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

// An HTTPServer serves the HTTP port.
type HTTPServer struct{ http *http.Server }

// NewHTTPServer returns an HTTP server for the web page and the API. It uses TLS if tlsConfig is not nil. It rejects
// cross-origin calls from browsers, except from the given origins.
func NewHTTPServer(d *Dispatcher, origins []string, tlsConfig *tls.Config) (HTTPServer, error) {
	handler, err := d.routes(origins)
	s := &http.Server{
		Handler:        d.meterReplies(handler),
		ConnContext:    d.httpConnContext,
		Protocols:      new(http.Protocols),
		TLSConfig:      tlsConfig,
		ReadTimeout:    admit.RequestTimeout, // This does not limit how long a streaming reply can last.
		IdleTimeout:    admit.IdleTimeout,
		MaxHeaderBytes: admit.MaxHeaderSize,
		HTTP2: &http.HTTP2Config{
			MaxConcurrentStreams: admit.MaxCallsPerConnection, SendPingTimeout: time.Minute,
			WriteByteTimeout: admit.StallTimeout,
			// The connection's buffer is larger than a stream's, so that a Play stream that the server reads slowly
			// does not block the connection's other calls.
			MaxReceiveBufferPerConnection: 2 * admit.MaxRequestSize, MaxReceiveBufferPerStream: admit.MaxRequestSize,
		},
		ErrorLog: slog.NewLogLogger(d.config.Log.Handler(), slog.LevelDebug), // Any client can cause these errors.
	}
	s.Protocols.SetHTTP1(true)
	s.Protocols.SetHTTP2(true)
	// gRPC requires HTTP/2, and a gRPC client that has only the web page's URL connects to this port.
	s.Protocols.SetUnencryptedHTTP2(true)
	return HTTPServer{s}, err
}

// Serve accepts connections on l. It returns nil after Stop has been called.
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

// Stop shuts down gracefully. When ctx ends, it closes the connections of any calls that are still running.
func (s HTTPServer) Stop(ctx context.Context) {
	if s.http.Shutdown(ctx) != nil {
		_ = s.http.Close() // Close can fail only on a listener, and Shutdown has closed them all.
	}
}
