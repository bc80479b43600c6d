// Package client is the Go SDK for a tictactoe server.
//
// Create a [Client] with [New], and then either call [Client.SignUp] or set Config.Token. A bot plays its games
// with [Client.Play]. A program that shows one game uses [Client.Watch] and [Client.Move].
//
// Every call is safe to retry. The client retries automatically while the server is unavailable or the call is
// rate-limited, until the call's context is done. There is one exception: if the client has never reached the
// server, the address is probably wrong, so the call fails immediately with [ErrUnavailable].
//
// A connection can die without an error, for example after a change of network. The client detects this within about
// 2.5 seconds during a call, a Watch, or a timed game in Play, and continues on a new connection.
package client

import (
	"context"
	"crypto/tls"
	"fmt"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// Config configures a Client. The zero value is valid.
type Config struct {
	// Token is the secret token of the player that the client acts as. A client without a token can only read
	// public data until it calls SignUp.
	Token string
	// SignupCode is sent by SignUp. Only a private server requires it.
	SignupCode string
	// TLS configures TLS for the connection. &tls.Config{} trusts the system's certificate authorities. If TLS is
	// nil, the connection is not encrypted.
	TLS *tls.Config
	// OnConnection, if set, is called with the error when the server becomes unavailable, and with nil when it is
	// available again and every interrupted Watch has caught up. While the server is unavailable, it is also called
	// when the error changes to or from ErrDatabaseUnavailable. It must not block or call the server.
	OnConnection func(error)
	// DialOptions are applied after the client's own options, so they can override them. They apply to each
	// connection that the client opens.
	DialOptions []grpc.DialOption
}

// A Client makes calls to one server as one player. Create one with [New]. It is safe for concurrent use.
type Client struct {
	addr        string
	link        *link
	rpc         pb.TicTacToeClient
	tournaments pb.TournamentsClient
	signupCode  string

	token   atomic.Pointer[string]
	reached atomic.Bool  // Whether the client has ever reached the server.
	skew    atomic.Int64 // How far the server's clock is ahead of ours, in nanoseconds.

	availability availability
	deadlines    extendedDeadlines
}

// connectTimeout allows for the three round trips of TCP, TLS and HTTP/2 on a very slow link.
const connectTimeout = 10 * time.Second

// New returns a client for the server at addr, which has the form HOST:PORT. The client connects on first use.
func New(addr string, config Config) (*Client, error) {
	security := insecure.NewCredentials()
	if config.TLS != nil {
		security = credentials.NewTLS(config.TLS)
	}
	options := append([]grpc.DialOption{
		grpc.WithTransportCredentials(security),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second, Timeout: 5 * time.Second}),
		// gRPC's default backoff between connection attempts grows to two minutes, which is too long.
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff: backoff.Config{
				BaseDelay:  minRetryDelay,
				Multiplier: 1.6,
				Jitter:     0.2,
				MaxDelay:   maxRetryDelay,
			},
			MinConnectTimeout: connectTimeout,
		}),
		// Use fixed flow control windows. To size dynamic ones, gRPC sends pings, and the server would have to answer
		// one for each move.
		grpc.WithStaticStreamWindowSize(1 << 20), grpc.WithStaticConnWindowSize(1 << 20),
		// Looking up a service config requires a DNS query that some networks never answer.
		grpc.WithDisableServiceConfig(),
	}, config.DialOptions...)
	l, err := newLink(func() (*grpc.ClientConn, error) { return grpc.NewClient(addr, options...) })
	if err != nil {
		return nil, fmt.Errorf("invalid server address %q: %w", addr, err)
	}
	c := &Client{
		addr: addr, link: l, rpc: pb.NewTicTacToeClient(l), tournaments: pb.NewTournamentsClient(l),
		signupCode:   config.SignupCode,
		availability: availability{onChange: config.OnConnection, behind: map[*retrier]bool{}},
	}
	c.token.Store(&config.Token)
	return c, nil
}

// Close closes the connection and ends all calls in progress.
func (c *Client) Close() error { return c.link.close() }

// ServerInfo describes a server.
type ServerInfo struct {
	// NetworkAddress is the HOST:PORT at which other machines can reach the server. It is empty if they cannot, or
	// if the client is not on the server's own machine.
	NetworkAddress string
	// PageURL is the URL of the server's web page. Append a game's ID to get a link to that game. It is empty if
	// the server has no reachable web page.
	PageURL string
	// GRPCPort is the port on which the server listens for gRPC, or zero if that port is not directly reachable.
	GRPCPort int
	// InstallationID identifies the server's database, so it is the same at all of the server's addresses. Any server
	// can claim any ID, so a matching ID does not make it safe to send a token to a new address.
	InstallationID string
	// ComputerDisabled reports whether the server rejects analysis, and new games against the computer outside
	// tournaments.
	ComputerDisabled bool
}

// ServerInfo returns information about the server.
func (c *Client) ServerInfo(ctx context.Context) (ServerInfo, error) {
	resp, err := call(ctx, c, c.rpc.GetServerInfo, &pb.GetServerInfoRequest{})
	return ServerInfo{
		NetworkAddress: resp.GetNetworkAddress(), PageURL: resp.GetPageUrl(), GRPCPort: int(resp.GetGrpcPort()),
		InstallationID: resp.GetInstallationId(), ComputerDisabled: resp.GetComputerDisabled(),
	}, err
}
