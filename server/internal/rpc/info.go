package rpc

import (
	"context"
	"net/url"

	"google.golang.org/grpc/metadata"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/ports"
)

// GetServerInfo implements the service.
func (s *Service) GetServerInfo(ctx context.Context, _ *pb.GetServerInfoRequest) (*pb.GetServerInfoResponse, error) {
	var dialled url.URL
	if authority := metadata.ValueFromIncomingContext(ctx, ":authority"); len(authority) > 0 {
		dialled.Host = authority[0]
	}
	proxied := len(metadata.ValueFromIncomingContext(ctx, "x-forwarded-for")) > 0
	local := admit.VisitOf(ctx).Peer.IsLoopback() && !proxied && s.config.Addresses.IsDirect(dialled)
	info := toServerInfo(s.config.Addresses, dialled.Hostname(), local)
	info.InstallationId = s.config.Installation
	info.ComputerDisabled = s.config.NoComputer
	return info, nil
}

// toServerInfo answers a caller who dialled host, and may be on this machine.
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
