package rpc

import (
	"context"
	"net/url"

	"google.golang.org/grpc/metadata"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/ports"
)

// GetServerInfo implements pb.TicTacToeServer.
func (s *Service) GetServerInfo(ctx context.Context, _ *pb.GetServerInfoRequest) (*pb.GetServerInfoResponse, error) {
	var dialed url.URL
	if authority := metadata.ValueFromIncomingContext(ctx, ":authority"); len(authority) > 0 {
		dialed.Host = authority[0]
	}
	proxied := len(metadata.ValueFromIncomingContext(ctx, "x-forwarded-for")) > 0
	local := admit.CallOf(ctx).Peer.IsLoopback() && !proxied && s.config.Addresses.IsDirect(dialed)
	info := toServerInfo(s.config.Addresses, dialed.Hostname(), local)
	info.InstallationId = s.config.Installation
	info.ComputerDisabled = s.config.NoComputer
	return info, nil
}

// toServerInfo builds the reply for a caller that dialed host. local is true if the caller is on this machine.
func toServerInfo(a ports.Addresses, host string, local bool) *pb.GetServerInfoResponse {
	info := &pb.GetServerInfoResponse{PageUrl: a.PageURL(host, local), PageUrlIsPublic: a.PublicURL != ""}
	if local {
		info.NetworkAddress = a.GRPC.Network
	}
	if local || a.GRPC.Network != "" && a.PublicURL == "" {
		info.GrpcPort = int32(a.GRPC.Listening.Port())
	}
	return info
}
