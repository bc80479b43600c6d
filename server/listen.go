package server

import (
	"context"
	"errors"
	"fmt"
	"net"

	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/ports"
)

// A ListenError reports that the server cannot listen on an address in the Config.
type ListenError struct {
	Addr string
	// HTTP is true if Addr is Config.HTTP, and false if it is Config.Listen.
	HTTP bool
	Err  error
}

func (e *ListenError) Error() string { return fmt.Sprintf("cannot listen on %s: %v", e.Addr, e.Err) }

func (e *ListenError) Unwrap() error { return e.Err }

// A port is a listener and the gRPC or HTTP server that serves it.
type port struct {
	listener net.Listener
	protocol interface {
		Serve(net.Listener) error
		Stop(context.Context)
	}
}

// openPorts starts listening. A port that is not configured has a nil listener.
func (s *Server) openPorts(
	ctx context.Context, cert *ports.Certificate, limiter *admit.ConnLimiter,
) (grpc, http *port, err error) {
	if grpc, err = s.listen(ctx, s.config.Listen, limiter); err != nil {
		return nil, nil, &ListenError{Addr: s.config.Listen, Err: err}
	}
	if http, err = s.listen(ctx, s.config.HTTP, limiter); err != nil {
		return nil, nil, &ListenError{Addr: s.config.HTTP, HTTP: true, Err: err}
	}
	s.addresses = ports.Addresses{
		GRPC:      ports.EndpointOf(grpc.listener, cert),
		HTTP:      ports.EndpointOf(http.listener, cert),
		PublicURL: s.config.PublicURL,
		TLS:       cert != nil,
	}
	return grpc, http, nil
}

// listen adds a port to the server, unless addr is empty. On failure it returns only the innermost error, such as
// "address already in use".
func (s *Server) listen(ctx context.Context, addr string, limiter *admit.ConnLimiter) (*port, error) {
	if addr == "" {
		return &port{}, nil
	}
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		for errors.Unwrap(err) != nil {
			err = errors.Unwrap(err)
		}
		return nil, err
	}
	p := &port{listener: limiter.Limit(l)}
	s.ports = append(s.ports, p)
	return p, nil
}
