package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
)

// A ListenError means that an address in the Config cannot be listened on.
type ListenError struct {
	Addr string
	Err  error
}

func (e *ListenError) Error() string { return fmt.Sprintf("cannot listen on %s: %v", e.Addr, e.Err) }

func (e *ListenError) Unwrap() error { return e.Err }

func listen(ctx context.Context, addr string) (net.Listener, error) {
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err == nil {
		return l, nil
	}
	for cause := errors.Unwrap(err); cause != nil; cause = errors.Unwrap(cause) {
		err = cause // without "listen tcp ADDR: bind:"
	}
	return nil, &ListenError{addr, err}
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
