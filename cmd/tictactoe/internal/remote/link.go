package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"connectrpc.com/connect"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// probeTimeout is how long a server's gRPC port may take to show that it is there.
const probeTimeout = 3 * time.Second

// followLink finds the way to a game from its page. That is gRPC, where the page
// says it is spoken, if the game is found there: a container may have mapped the
// port to another, and a proxy may pass the page alone. Otherwise it is a tunnel.
func (r *Remote) followLink(ctx context.Context, page *url.URL, id string) error {
	port := cmp.Or(page.Port(), defaultPorts[page.Scheme])
	r.TLS.On = r.TLS.On || page.Scheme == "https"
	secure, err := r.TLS.Config()
	if err != nil {
		return err
	} else if secure != nil {
		page.Scheme = "https"
	}
	web := &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: secure, ResponseHeaderTimeout: Patience}}
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	ask := connect.NewClient[pb.GetServerInfoRequest, pb.GetServerInfoResponse](web, page.JoinPath(pb.TicTacToe_GetServerInfo_FullMethodName).String())
	info, err := ask.CallUnary(ctx, connect.NewRequest(&pb.GetServerInfoRequest{}))
	if err != nil {
		return cmp.Or(r.TLS.diagnose(net.JoinHostPort(page.Hostname(), port)), fmt.Errorf("no tictactoe server answers at %s: %w", page, err))
	}
	r.Server = net.JoinHostPort(page.Hostname(), port)
	if own := info.Msg.GetGrpcPort(); own != 0 {
		r.Server = net.JoinHostPort(page.Hostname(), strconv.Itoa(int(own)))
	}
	if r.hasGame(ctx, id) {
		return nil
	}
	r.Server = net.JoinHostPort(page.Hostname(), port)
	r.tunnel = &tunnel{page: page, http: web}
	return r.AsAnyone(func(c *client.Client) error { // Nobody should sign up only to hear that there is no such game.
		_, err := c.Game(ctx, id)
		return err
	})
}

// hasGame reports whether r.Server knows a game. It sends no token, as that may be
// some other server.
func (r *Remote) hasGame(ctx context.Context, id string) bool {
	if r.dial("") != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	_, err := r.client.Game(ctx, id)
	refusal, _ := errors.AsType[*client.Error](err)
	return err == nil || refusal != nil && refusal.Reason != "" && !errors.Is(err, client.ErrGameNotFound)
}

// place returns the server as it is named before a game's id.
func (r *Remote) place() string {
	if r.tunnel != nil {
		return r.tunnel.page.String()
	}
	return r.Server + "/"
}

// subPath returns what tells the server from others at its address, which is usually nothing.
func (r *Remote) subPath() string {
	if r.tunnel == nil {
		return ""
	}
	return strings.TrimSuffix(r.tunnel.page.Path, "/")
}
