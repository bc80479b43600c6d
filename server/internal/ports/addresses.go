// Package ports describes how clients reach a server: its addresses and its TLS certificate.
package ports

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"strconv"
)

// Addresses holds the addresses at which a server can be reached.
type Addresses struct {
	GRPC, HTTP Endpoint
	PublicURL  string
	TLS        bool
}

// An Endpoint is a port that the server listens on. The zero value means that the port is disabled.
type Endpoint struct {
	Listening netip.AddrPort
	// Network is the HOST:PORT at which other machines can reach the port, or "" if they cannot.
	Network string
}

// EndpointOf returns the Endpoint of a listener. Both l and cert can be nil.
func EndpointOf(l net.Listener, cert *Certificate) Endpoint {
	if l == nil {
		return Endpoint{}
	}
	network := cert.withCertifiedHost(networkAddress(l.Addr(), ownAddresses()))
	return Endpoint{netip.MustParseAddrPort(l.Addr().String()), network}
}

// ExposedWithoutTLS reports whether other machines can reach any port without TLS.
func (a Addresses) ExposedWithoutTLS() bool {
	exposed := func(e Endpoint) bool { return e.Listening.IsValid() && !e.Listening.Addr().IsLoopback() }
	return !a.TLS && (exposed(a.GRPC) || exposed(a.HTTP))
}

// IsDirect reports whether the address that a caller dialed is one of this server's own ports on loopback. A caller
// that comes through a proxy or a tunnel also appears to be on this machine, but has dialed a different address.
func (a Addresses) IsDirect(dialed url.URL) bool {
	defaultPort := "80"
	if a.TLS {
		defaultPort = "443"
	}
	ip, _ := netip.ParseAddr(dialed.Hostname())
	port, _ := strconv.Atoi(cmp.Or(dialed.Port(), defaultPort))
	return (dialed.Hostname() == "localhost" || ip.IsLoopback() || ip.IsUnspecified()) &&
		(port == int(a.GRPC.Listening.Port()) || port == int(a.HTTP.Listening.Port()))
}

// PageURL returns the URL of the web page that a caller can share with an opponent, or "" if the page is not reachable.
// host is the host that the caller dialed, and local is true if the caller is on this machine.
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
	case a.TLS && page.Host == "": // Certificates are rarely issued for IP addresses.
		page.Host = net.JoinHostPort("localhost", strconv.Itoa(int(at.Port())))
	default:
		page.Host = cmp.Or(page.Host, at.String())
	}
	return page.String()
}

// networkAddress returns the address at which other machines can reach a listener, or "" if they cannot. If the
// listener is on all interfaces, it picks the first global IPv4 address in own, or else the first global IPv6 one.
func networkAddress(listener net.Addr, own []net.Addr) string {
	at, ok := listener.(*net.TCPAddr)
	if !ok || at.IP.IsLoopback() {
		return ""
	} else if !at.IP.IsUnspecified() {
		return at.String()
	}
	var best net.IP
	for _, addr := range own {
		n, ok := addr.(*net.IPNet)
		if !ok || !n.IP.IsGlobalUnicast() {
			continue
		}
		if best == nil || (best.To4() == nil && n.IP.To4() != nil) {
			best = n.IP
		}
	}
	if best == nil {
		return ""
	}
	return net.JoinHostPort(best.String(), strconv.Itoa(at.Port))
}

// ownAddresses returns the addresses of this machine's running network interfaces.
func ownAddresses() (own []net.Addr) {
	interfaces, _ := net.Interfaces() // After an error there are simply no addresses to report.
	for _, i := range interfaces {
		if addrs, err := i.Addrs(); err == nil && i.Flags&net.FlagRunning != 0 {
			own = append(own, addrs...)
		}
	}
	return own
}
