package rpc

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"net/url"
	"strconv"

	"google.golang.org/grpc/metadata"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// Addresses are the ways to a server.
type Addresses struct {
	GRPC, HTTP Endpoint
	PublicURL  string
	TLS        bool
}

// An Endpoint is a port that the server listens on, or zero for none.
type Endpoint struct {
	Listening netip.AddrPort
	// Network is the HOST:PORT at which other machines reach it, if they can.
	Network string
}

// InTheClear reports whether a port is open beyond this machine without TLS.
func (a Addresses) InTheClear() bool {
	exposed := func(e Endpoint) bool { return e.Listening.IsValid() && !e.Listening.Addr().IsLoopback() }
	return !a.TLS && (exposed(a.GRPC) || exposed(a.HTTP))
}

// GetServerInfo implements the service.
func (s *Service) GetServerInfo(ctx context.Context, _ *pb.GetServerInfoRequest) (*pb.GetServerInfoResponse, error) {
	var dialled url.URL
	if authority := metadata.ValueFromIncomingContext(ctx, ":authority"); len(authority) > 0 {
		dialled.Host = authority[0]
	}
	proxied := len(metadata.ValueFromIncomingContext(ctx, "x-forwarded-for")) > 0
	local := peerIP(ctx).IsLoopback() && !proxied && s.Addresses.isDirect(dialled)
	return s.Addresses.tell(dialled.Hostname(), local), nil
}

// isDirect reports whether an address is one of our own ports on loopback.
// Through a proxy or a tunnel a caller seems to be on this machine too, but has
// dialled something else.
func (a Addresses) isDirect(dialled url.URL) bool {
	ip, _ := netip.ParseAddr(dialled.Hostname())
	port, _ := strconv.Atoi(cmp.Or(dialled.Port(), map[bool]string{false: "80", true: "443"}[a.TLS]))
	return (dialled.Hostname() == "localhost" || ip.IsLoopback() || ip.IsUnspecified()) &&
		(port == int(a.GRPC.Listening.Port()) || port == int(a.HTTP.Listening.Port()))
}

// tell answers a caller who dialled host, and may be on this machine.
func (a Addresses) tell(host string, local bool) *pb.GetServerInfoResponse {
	info := &pb.GetServerInfoResponse{PageUrl: a.PageURL(host, local), PageUrlIsPublic: a.PublicURL != ""}
	if local {
		info.NetworkAddress = a.GRPC.Network
	}
	if local || a.GRPC.Network != "" && a.PublicURL == "" {
		info.GrpcPort = int32(a.GRPC.Listening.Port())
	}
	return info
}

// PageURL returns where the page is for the opponent of a caller who dialled
// host, or "" if it is out of their reach.
func (a Addresses) PageURL(host string, local bool) string {
	if a.PublicURL != "" {
		return a.PublicURL
	}
	page := url.URL{Scheme: "http", Host: a.HTTP.Network, Path: "/"}
	if a.TLS {
		page.Scheme = "https"
	}
	switch at := a.HTTP.Listening; {
	case !at.IsValid() || !local && page.Host == "":
		return ""
	case !local:
		page.Host = net.JoinHostPort(host, strconv.Itoa(int(at.Port())))
	case a.TLS && page.Host == "": // A certificate is seldom for an IP address.
		page.Host = net.JoinHostPort("localhost", strconv.Itoa(int(at.Port())))
	default:
		page.Host = cmp.Or(page.Host, at.String())
	}
	return page.String()
}
