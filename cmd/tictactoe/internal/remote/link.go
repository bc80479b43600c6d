package remote

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"

	"connectrpc.com/connect"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// askPage learns from a server's page where it speaks gRPC.
func (r *Remote) askPage(ctx context.Context, page *url.URL) error {
	port := cmp.Or(page.Port(), defaultPorts[page.Scheme])
	r.TLS.On = r.TLS.On || page.Scheme == "https"
	secure, err := r.TLS.Config()
	if err != nil {
		return err
	} else if secure != nil {
		page.Scheme = "https"
	}
	web := &http.Client{Timeout: Patience, Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: secure}}
	ask := connect.NewClient[pb.GetServerInfoRequest, pb.GetServerInfoResponse](web, page.JoinPath(pb.TicTacToe_GetServerInfo_FullMethodName).String())
	info, err := ask.CallUnary(ctx, connect.NewRequest(&pb.GetServerInfoRequest{}))
	if err != nil {
		return cmp.Or(r.TLS.diagnose(net.JoinHostPort(page.Hostname(), port)), fmt.Errorf("no tictactoe server answers at %s: %w", page, err))
	}
	if own := info.Msg.GetGrpcPort(); own != 0 {
		port = strconv.Itoa(int(own))
	}
	r.Server = net.JoinHostPort(page.Hostname(), port)
	return nil
}
