package main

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

// askPage learns from a server's page where it speaks gRPC.
func (r *remote) askPage(ctx context.Context, page *url.URL) error {
	method := page.JoinPath(pb.TicTacToe_GetServerInfo_FullMethodName).String()
	ask := connect.NewClient[pb.GetServerInfoRequest, pb.GetServerInfoResponse](&http.Client{Timeout: patience}, method)
	info, err := ask.CallUnary(ctx, connect.NewRequest(&pb.GetServerInfoRequest{}))
	if err != nil {
		return fmt.Errorf("no tictactoe server answers at %s: %w", page, err)
	}
	port := cmp.Or(page.Port(), map[string]string{"http": "80", "https": "443"}[page.Scheme])
	if own := info.Msg.GetGrpcPort(); own != 0 {
		port = strconv.Itoa(int(own))
	}
	r.server = net.JoinHostPort(page.Hostname(), port)
	return nil
}
