package identity

import (
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
)

// scopeOf returns the part of a route under which tokens are saved: the host, the port and any path. File names are
// derived from it, so it must not change.
func scopeOf(route dial.Route) string {
	_, port, _ := net.SplitHostPort(route.Address)
	scope := net.JoinHostPort(hostOf(route), port)
	if page, err := url.Parse(route.Page); err == nil {
		scope += strings.TrimSuffix(page.Path, "/")
	}
	return scope
}

// hostOf returns the host of a route. It returns "localhost" for every address of this machine, so that the user is
// the same player whether they follow an invitation or use the default address.
func hostOf(route dial.Route) string {
	host, _, _ := net.SplitHostPort(strings.ToLower(route.Address))
	if host == "" || isThisMachine(net.ParseIP(host)) {
		return "localhost"
	}
	return host
}

func isThisMachine(ip net.IP) bool {
	if ip == nil {
		return false
	}
	addrs, _ := net.InterfaceAddrs() // If this fails, each address counts as a separate server.
	return ip.IsUnspecified() || slices.ContainsFunc(addrs, func(a net.Addr) bool {
		n, ok := a.(*net.IPNet)
		return ok && n.IP.Equal(ip)
	})
}
