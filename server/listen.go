package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"

	"github.com/tictactoe/tictactoe/server/internal/limit"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
)

// A ListenError means that an address in the Config cannot be listened on.
type ListenError struct {
	Addr string
	HTTP bool // whether it is Config.HTTP, rather than Config.Listen
	Err  error
}

func (e *ListenError) Error() string { return fmt.Sprintf("cannot listen on %s: %v", e.Addr, e.Err) }

func (e *ListenError) Unwrap() error { return e.Err }

// A port is a listener and what is spoken on it.
type port struct {
	listener net.Listener
	protocol
}

type protocol interface {
	// serve returns nil once stop has been called.
	serve(net.Listener) error
	// stop lets calls finish until ctx ends, and then closes their connections.
	stop(ctx context.Context)
}

// openPorts starts listening. There may be no HTTP port.
func (s *Server) openPorts(ctx context.Context, cert *certificate, limits limit.Limits) (grpc, http *port, err error) {
	if grpc, err = s.listen(ctx, s.config.Listen, false); err != nil {
		return nil, nil, err
	}
	if http, err = s.listen(ctx, s.config.HTTP, true); err != nil {
		return nil, nil, err
	}
	s.addresses = rpc.Addresses{GRPC: grpc.endpoint(cert), HTTP: http.endpoint(cert), PublicURL: s.config.PublicURL, TLS: cert != nil}
	doorman := &limit.Doorman{Quota: limits.Connections, Proxies: s.config.TrustedProxies}
	for _, p := range s.ports {
		p.listener = doorman.Guard(p.listener)
	}
	return grpc, http, nil
}

// listen adds a port to the server, unless addr is empty.
func (s *Server) listen(ctx context.Context, addr string, http bool) (*port, error) {
	if addr == "" {
		return nil, nil
	}
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		for cause := errors.Unwrap(err); cause != nil; cause = errors.Unwrap(cause) {
			err = cause // without "listen tcp ADDR: bind:"
		}
		return nil, &ListenError{addr, http, err}
	}
	p := &port{listener: l}
	s.ports = append(s.ports, p)
	return p, nil
}

func (p *port) endpoint(cert *certificate) rpc.Endpoint {
	if p == nil {
		return rpc.Endpoint{}
	}
	at := p.listener.Addr()
	return rpc.Endpoint{Listening: netip.MustParseAddrPort(at.String()), Network: cert.rename(networkAddress(at, ownAddresses()))}
}

// networkAddress returns where other machines reach a listener, or "" if they
// cannot. Of this machine's addresses it prefers IPv4, then the first.
func networkAddress(listener net.Addr, own []net.Addr) string {
	at, ok := listener.(*net.TCPAddr)
	if !ok || at.IP.IsLoopback() {
		return ""
	} else if !at.IP.IsUnspecified() {
		return at.String()
	}
	var best net.IP
	for _, addr := range own {
		if n, ok := addr.(*net.IPNet); ok && n.IP.IsGlobalUnicast() && (best == nil || best.To4() == nil && n.IP.To4() != nil) {
			best = n.IP
		}
	}
	if best == nil {
		return ""
	}
	return net.JoinHostPort(best.String(), strconv.Itoa(at.Port))
}

// ownAddresses returns the addresses of the interfaces that are in use.
func ownAddresses() (own []net.Addr) {
	interfaces, _ := net.Interfaces() // Without them there is no address to tell.
	for _, i := range interfaces {
		if addrs, err := i.Addrs(); err == nil && i.Flags&net.FlagRunning != 0 {
			own = append(own, addrs...)
		}
	}
	return own
}
