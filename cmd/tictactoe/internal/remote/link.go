package remote

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/client"
)

// probeTimeout is how long a server may take to show that it is at another address too.
const probeTimeout = 3 * time.Second

// followLink finds the way to a server from its page. That is gRPC, where the page
// says it is spoken, if the same server answers there: a container may have mapped the
// port to another, and a proxy may pass the page alone. Otherwise it is a tunnel.
func (r *Remote) followLink(ctx context.Context, page *url.URL) error {
	direct := routeTo(page, r.TLS)
	if direct.TLS.enabled() {
		page.Scheme = "https"
	}
	tunnelled := direct
	tunnelled.Page = page.String()
	r.take(tunnelled)
	info, err := tunnelled.probe(ctx, Timeout)
	if err != nil {
		return cmp.Or(r.TLS.diagnose(r.Server), fmt.Errorf("no tictactoe server answers at %s: %w", page, err))
	}
	if info.GRPCPort != 0 {
		direct = direct.atPort(strconv.Itoa(info.GRPCPort))
	}
	if direct.leadsTo(ctx, info) {
		r.take(direct)
	}
	return nil
}

// probe asks what is at the end of a route. It sends no token.
func (at route) probe(ctx context.Context, patience time.Duration) (client.ServerInfo, error) {
	c, err := at.dial(client.Config{})
	if err != nil {
		return client.ServerInfo{}, err
	}
	defer c.Close()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return c.ServerInfo(ctx)
}

// leadsTo reports whether a route ends at the server that has said something of itself.
// Servers that share a host and an installation are told apart by their ports.
func (at route) leadsTo(ctx context.Context, server client.ServerInfo) bool {
	info, err := at.probe(ctx, probeTimeout)
	samePort := info.GRPCPort == server.GRPCPort || info.GRPCPort == 0 || server.GRPCPort == 0 // A proxy hides it.
	return err == nil && info.InstallationID == server.InstallationID && samePort
}
