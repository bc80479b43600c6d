// Package dial finds a route to a server from an address or a link, and connects to it. Players and saved player keys
// are handled by package identity.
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

// Timeout is how long a non-interactive command keeps retrying when the server does not respond.
const Timeout = 30 * time.Second

// A Dialer connects to one server, and holds at most one connection.
type Dialer struct {
	// Route initially holds the user's input, so its Address can be a link or lack a port. Dial resolves it.
	Route Route
	// SignupCode and OnConnection are passed to client.Config.
	SignupCode   string
	OnConnection func(error)
	// Info is set by FetchInfo.
	Info client.ServerInfo

	client *client.Client
}

// Dial returns a client that authenticates with token, or an anonymous client if token is "". It closes the client
// that the previous call returned.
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

// FetchInfo connects without a token, and stores the server's information in d.Info.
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

// FollowLink switches to the server whose web page the link points to. It uses the gRPC port that the server
// advertises, if the same server responds there. Otherwise it uses a tunnel, because a container might have remapped
// the port, or a proxy might forward only the web page.
func (d *Dialer) FollowLink(ctx context.Context, link *url.URL) error {
	page := baseURL(link)
	direct := RouteTo(page, d.Route.TLS)
	if direct.TLS.Enabled() {
		page.Scheme = "https"
	}
	d.Route = direct
	d.Route.Page = page.String()
	info, err := d.Route.probe(ctx, Timeout)
	if err != nil {
		if tlsErr := d.Route.DiagnoseTLS(); tlsErr != nil {
			return tlsErr
		}
		return fmt.Errorf("cannot reach a tictactoe server at %s: %w", page, err)
	}
	if info.GRPCPort != 0 {
		direct = direct.AtPort(info.GRPCPort)
	}
	if direct.LeadsTo(ctx, info) {
		d.Route = direct
	}
	return nil
}
