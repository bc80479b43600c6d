// Package dial finds a route to a server from an address or a link, and connects to it. It knows nothing of
// players or saved keys, which are the job of package identity.
package dial

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
)

// Timeout is how long a non-interactive command retries a server that does not answer.
const Timeout = 30 * time.Second

// A Dialer connects to one server, and holds at most one connection.
type Dialer struct {
	// Route starts as the user gave it, so its Address may be a link or lack a port. Dial resolves it.
	Route Route
	// SignupCode and OnConnection are as in client.Config.
	SignupCode   string
	OnConnection func(error)
	// Info is set by FetchInfo.
	Info client.ServerInfo

	client *client.Client
}

// Dial returns a client that sends a token, or none for "". It closes the client that it returned before.
func (d *Dialer) Dial(ctx context.Context, token string) (*client.Client, error) {
	if page := parseLink(d.Route.Address); page != nil {
		if err := d.FollowLink(ctx, page.JoinPath("/")); err != nil {
			return nil, err
		}
	}
	address, err := parseAddress(d.Route.Address)
	if err != nil {
		return nil, usage.Error{Err: err}
	}
	d.Route.Address = address
	next, err := d.Route.dial(client.Config{Token: token, SignupCode: d.SignupCode, OnConnection: d.OnConnection})
	if err != nil {
		return nil, err
	}
	d.Close()
	d.client = next
	return next, nil
}

// FetchInfo connects without a token, and asks the server about itself.
func (d *Dialer) FetchInfo(ctx context.Context) error {
	c, err := d.Dial(ctx, "")
	if err != nil {
		return err
	}
	d.Info, err = c.ServerInfo(ctx)
	return err
}

// Close closes the current connection, if there is one.
func (d *Dialer) Close() {
	if d.client != nil {
		_ = d.client.Close() // It fails only if the client is already closed.
		d.client = nil
	}
}

// Locate parses an invitation, and returns the id of its game or tournament. If the invitation names a server,
// the dialer switches to it.
func (d *Dialer) Locate(ctx context.Context, text string) (id string, err error) {
	i, err := parseInvite(text)
	if err != nil {
		return "", usage.Error{Err: err}
	}
	if i.Page != nil {
		return i.ID, d.FollowLink(ctx, i.Page)
	}
	d.Route.Address = cmp.Or(i.Address, d.Route.Address)
	return i.ID, nil
}

// FollowLink switches to the server whose web page a link points into. It uses the gRPC port that the page
// advertises if the same server answers there, and otherwise a tunnel: a container may have remapped the port,
// and a proxy may forward only the page.
func (d *Dialer) FollowLink(ctx context.Context, link *url.URL) error {
	page := pageAt(link)
	direct := RouteTo(page, d.Route.TLS)
	if direct.TLS.Enabled() {
		page.Scheme = "https"
	}
	d.Route = direct
	d.Route.Page = page.String()
	info, err := d.Route.probe(ctx, Timeout)
	if err != nil {
		return cmp.Or(d.Route.DiagnoseTLS(), fmt.Errorf("cannot reach a tictactoe server at %s: %w", page, err))
	}
	if info.GRPCPort != 0 {
		direct = direct.AtPort(info.GRPCPort)
	}
	if direct.LeadsTo(ctx, info) {
		d.Route = direct
	}
	return nil
}
