// Package ports knows how a server is reached: its addresses and its certificate.
package ports

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"strconv"
)

// Addresses are the ways to a server.
type Addresses struct {
	GRPC, HTTP Endpoint
	PublicURL  string
	TLS        bool
}

// An Endpoint is a port that the server listens on, or zero for none.
type Endpoint struct {
	Listening netip.AddrPort
	// Network is the HOST:PORT at which other machines reach it, if they can.
	Network string
}

// EndpointOf describes a listener. It and the certificate may each be nil.
func EndpointOf(l net.Listener, cert *Certificate) Endpoint {
	if l == nil {
		return Endpoint{}
	}
	return Endpoint{netip.MustParseAddrPort(l.Addr().String()), cert.rename(networkAddress(l.Addr(), ownAddresses()))}
}

// InTheClear reports whether a port is open beyond this machine without TLS.
func (a Addresses) InTheClear() bool {
	exposed := func(e Endpoint) bool { return e.Listening.IsValid() && !e.Listening.Addr().IsLoopback() }
	return !a.TLS && (exposed(a.GRPC) || exposed(a.HTTP))
}

// IsDirect reports whether an address is one of our own ports on loopback.
// Through a proxy or a tunnel a caller seems to be on this machine too, but has
// dialled something else.
func (a Addresses) IsDirect(dialled url.URL) bool {
	defaultPort := "80"
	if a.TLS {
		defaultPort = "443"
	}
	ip, _ := netip.ParseAddr(dialled.Hostname())
	port, _ := strconv.Atoi(cmp.Or(dialled.Port(), defaultPort))
	return (dialled.Hostname() == "localhost" || ip.IsLoopback() || ip.IsUnspecified()) &&
		(port == int(a.GRPC.Listening.Port()) || port == int(a.HTTP.Listening.Port()))
}

// PageURL returns where the page is for the opponent of a caller who dialled
// host, or "" if it is out of their reach.
func (a Addresses) PageURL(host string, local bool) string {
	if a.PublicURL != "" {
		return a.PublicURL
	}
	page := url.URL{Scheme: "http", Host: a.HTTP.Network, Path: "/"}
	if a.TLS {
		page.Scheme = "https"
	}
	switch at := a.HTTP.Listening; {
	case !at.IsValid() || !local && page.Host == "":
		return ""
	case !local:
		page.Host = net.JoinHostPort(host, strconv.Itoa(int(at.Port())))
	case a.TLS && page.Host == "": // A certificate is seldom for an IP address.
		page.Host = net.JoinHostPort("localhost", strconv.Itoa(int(at.Port())))
	default:
		page.Host = cmp.Or(page.Host, at.String())
	}
	return page.String()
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
