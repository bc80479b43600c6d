package remote

import (
	"cmp"
	"encoding/json"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/client"
)

// A route is one way to a server.
type route struct {
	// Server is a HOST:PORT.
	Server string `json:"server"`
	TLS    TLS    `json:"tls"`
	// Page, unless empty, is the address of a page through which calls are tunnelled.
	Page string `json:"page,omitempty"`
}

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// routeTo returns the way to speak gRPC at the address of a page.
func routeTo(page *url.URL, trust TLS) route {
	trust.On = trust.On || page.Scheme == "https"
	return route{Server: net.JoinHostPort(page.Hostname(), cmp.Or(page.Port(), defaultPorts[page.Scheme])), TLS: trust}
}

// atPort returns the way to speak gRPC at another port of the same host.
func (at route) atPort(port string) route {
	host, _, _ := net.SplitHostPort(at.Server)
	return route{Server: net.JoinHostPort(host, port), TLS: at.TLS}
}

// dial returns a client that goes this way.
func (at route) dial(config client.Config) (_ *client.Client, err error) {
	if config.TLS, err = at.TLS.Config(); err != nil {
		return nil, err
	}
	if at.Page != "" {
		config.DialOptions = newTunnel(at.Page, config.TLS).dialOptions()
	}
	return client.New(at.Server, config)
}

// String returns the server as it is named before a game's id.
func (at route) String() string { return cmp.Or(at.Page, at.Server+"/") }

// host gives all addresses of this machine one name, so that a player is the same
// whether they follow an invitation or the default.
func (at route) host() string {
	host, _, _ := net.SplitHostPort(strings.ToLower(at.Server))
	if ip := net.ParseIP(host); host == "" || ip != nil && (ip.IsUnspecified() || isOwn(ip)) {
		return "localhost"
	}
	return host
}

func isOwn(ip net.IP) bool {
	addrs, _ := net.InterfaceAddrs() // Without them, each address is its own server.
	return slices.ContainsFunc(addrs, func(a net.Addr) bool {
		n, ok := a.(*net.IPNet)
		return ok && n.IP.Equal(ip)
	})
}

// identity returns what tokens are kept under: the host, the port and any sub-path.
func (at route) identity() string {
	_, port, _ := net.SplitHostPort(at.Server)
	identity := net.JoinHostPort(at.host(), port)
	if page, err := url.Parse(at.Page); err == nil {
		identity += strings.TrimSuffix(page.Path, "/")
	}
	return identity
}

// noteRoute remembers that a route has led to an installation. It is only a
// convenience, so a failure is not reported.
func noteRoute(installation string, at route) {
	if folder, err := configFolder("servers"); err == nil && installation != "" {
		line, _ := json.Marshal(at)
		_ = fileFor(folder, installation).add(string(line))
	}
}

// notedRoutes returns the routes that have led to an installation.
func notedRoutes(installation string) (routes []route) {
	folder, _ := configFolder("servers")
	lines, _ := fileFor(folder, installation).read()
	for _, line := range lines {
		var at route
		if json.Unmarshal([]byte(line), &at) == nil {
			routes = append(routes, at)
		}
	}
	return routes
}
