package server

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/rpc"
)

type httpProtocol struct{ *http.Server }

func newHTTP(handler http.Handler, secure *tls.Config, log *slog.Logger) httpProtocol {
	s := &http.Server{
		Handler:        handler,
		Protocols:      new(http.Protocols),
		TLSConfig:      secure,
		ReadTimeout:    rpc.SilenceLimit, // A stream's reply may go on past it.
		IdleTimeout:    idleLimit,
		MaxHeaderBytes: rpc.MaxHeaderSize,
		// More streams than the quotas allow, lest a move wait behind watches.
		HTTP2:    &http.HTTP2Config{MaxConcurrentStreams: 4096, MaxReceiveBufferPerConnection: 2 * rpc.MaxRequestSize, SendPingTimeout: time.Minute},
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelDebug), // Anyone can cause these.
	}
	s.Protocols.SetHTTP1(true)
	s.Protocols.SetHTTP2(true)
	s.Protocols.SetUnencryptedHTTP2(true) // for gRPC clients that were given only the link
	return httpProtocol{s}
}

func (p httpProtocol) serve(l net.Listener) error {
	serve := p.Serve
	if p.TLSConfig != nil {
		serve = func(l net.Listener) error { return p.ServeTLS(l, "", "") }
	}
	if err := serve(l); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (p httpProtocol) stop(ctx context.Context) {
	if p.Shutdown(ctx) != nil {
		_ = p.Close() // fails only for listeners, which are closed by now
	}
}
