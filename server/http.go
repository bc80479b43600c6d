package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"
)

type httpProtocol struct{ *http.Server }

func newHTTP(handler http.Handler, log *slog.Logger) httpProtocol {
	s := &http.Server{
		Handler:           handler,
		Protocols:         new(http.Protocols),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelDebug), // Anyone can cause these.
	}
	s.Protocols.SetHTTP1(true)
	s.Protocols.SetUnencryptedHTTP2(true) // for gRPC clients that were given only the link
	return httpProtocol{s}
}

func (p httpProtocol) serve(l net.Listener) error {
	if err := p.Serve(l); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (p httpProtocol) stop(ctx context.Context) {
	if p.Shutdown(ctx) != nil {
		_ = p.Close() // fails only for listeners, which are closed by now
	}
}
