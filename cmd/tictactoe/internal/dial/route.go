package dial

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/client"
)

// ProbeTimeout is the timeout of an optional check, such as whether a server also responds at another address.
const ProbeTimeout = 3 * time.Second

// A Route is one way to reach a server. Routes are saved as JSON in the user's configuration.
type Route struct {
	// Address is a HOST:PORT.
	Address string `json:"server"`
	TLS     TLS    `json:"tls"`
	// Page, if not empty, is the URL of the web page through which calls are tunneled.
	Page string `json:"page,omitempty"`
}

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// PortOf returns the port of a page, which is the default port of its scheme if the URL has none.
func PortOf(page *url.URL) string { return cmp.Or(page.Port(), defaultPorts[page.Scheme]) }

// RouteTo returns the route that uses gRPC at the host and port of a page.
func RouteTo(page *url.URL, security TLS) Route {
	security.On = security.On || page.Scheme == "https"
	return Route{Address: net.JoinHostPort(page.Hostname(), PortOf(page)), TLS: security}
}

// AtPort returns the route that uses gRPC at another port of the same host.
func (r Route) AtPort(port int) Route {
	host, _, _ := net.SplitHostPort(r.Address)
	return Route{Address: net.JoinHostPort(host, strconv.Itoa(port)), TLS: r.TLS}
}

// Invite returns an invitation to a game or a tournament that uses this route.
func (r Route) Invite(id string) string { return cmp.Or(r.Page, r.Address+"/") + id }

func (r Route) dial(config client.Config) (_ *client.Client, err error) {
	if config.TLS, err = r.TLS.Config(); err != nil {
		return nil, err
	}
	if r.Page != "" {
		config.DialOptions = newTunnel(r.Page, config.TLS).dialOptions()
	}
	return client.New(r.Address, config)
}

// probe fetches the server's information over this route. It sends no token.
func (r Route) probe(ctx context.Context, timeout time.Duration) (client.ServerInfo, error) {
	c, err := r.dial(client.Config{})
	if err != nil {
		return client.ServerInfo{}, err
	}
	defer c.Close()
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return c.ServerInfo(ctx)
}

// LeadsTo reports whether the server on this route has the wanted installation id and gRPC port. The port
// distinguishes servers that share a host and an installation.
func (r Route) LeadsTo(ctx context.Context, wanted client.ServerInfo) bool {
	info, err := r.probe(ctx, ProbeTimeout)
	portIsHidden := info.GRPCPort == 0 || wanted.GRPCPort == 0 // The port is not reported behind a proxy.
	samePort := portIsHidden || info.GRPCPort == wanted.GRPCPort
	return err == nil && info.InstallationID == wanted.InstallationID && samePort
}
