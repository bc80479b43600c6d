// Package client is the Go SDK for a tictactoe server.
//
// Every call is safe to repeat, and the client repeats it by itself while the
// server is away or asks it to slow down, until the call's context ends. The one
// exception is a server that it has never reached, as its address is more likely
// wrong: then a call fails at once with ErrUnavailable.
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

// Config says how to reach a server. The zero value will do.
type Config struct {
	// Token is the player to act as. Without one, call SignUp or only watch.
	Token string
	// SignupCode is what SignUp tells a private server.
	SignupCode string
	// TLS secures the connection: &tls.Config{} trusts the system's authorities.
	// Nil means no TLS.
	TLS *tls.Config
	// OnConnection, if set, is called with the cause when the server goes away,
	// and with nil when it is back. It must not block.
	OnConnection func(error)
	// DialOptions are applied after the client's own.
	DialOptions []grpc.DialOption
}

// A Client talks to one server as one player. Make one with New. It is safe for
// concurrent use.
type Client struct {
	addr         string
	conn         *grpc.ClientConn
	rpc          pb.TicTacToeClient
	tournaments  pb.TournamentsClient
	signupCode   string
	onConnection func(error)

	token   atomic.Pointer[string]
	reached atomic.Bool  // A connection has been made at least once.
	away    atomic.Bool  // The server has gone away since.
	skew    atomic.Int64 // The server's clock is ahead by this many nanoseconds.

	deadlines movedDeadlines
}

// New returns a client of the server at HOST:PORT. It connects on first use.
func New(addr string, config Config) (*Client, error) {
	security := insecure.NewCredentials()
	if config.TLS != nil {
		security = credentials.NewTLS(config.TLS)
	}
	conn, err := grpc.NewClient(addr, append([]grpc.DialOption{
		grpc.WithTransportCredentials(security),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second, Timeout: 5 * time.Second}),
		// By default the wait between attempts to connect grows to two minutes.
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: minRetryDelay, Multiplier: 1.6, Jitter: 0.2, MaxDelay: maxRetryDelay},
			MinConnectTimeout: 5 * time.Second,
		}),
		// Sizing windows to the link would cost the server a ping for each move.
		grpc.WithStaticStreamWindowSize(1 << 20), grpc.WithStaticConnWindowSize(1 << 20),
		// This spares a DNS query that some networks never answer.
		grpc.WithDisableServiceConfig(),
	}, config.DialOptions...)...)
	if err != nil {
		return nil, fmt.Errorf("invalid server address %q: %w", addr, err)
	}
	c := &Client{
		addr: addr, conn: conn, rpc: pb.NewTicTacToeClient(conn), tournaments: pb.NewTournamentsClient(conn),
		signupCode: config.SignupCode, onConnection: config.OnConnection,
	}
	c.token.Store(&config.Token)
	return c, nil
}

// Close ends the connection and every call on it.
func (c *Client) Close() error { return c.conn.Close() }

// ServerInfo is what a server tells of itself.
type ServerInfo struct {
	// NetworkAddress is the HOST:PORT at which other machines reach the server.
	// It is empty if they cannot, or if the client is on one of them.
	NetworkAddress string
	// PageURL, followed by a game's ID, is that game in a browser. It is empty
	// if the server has no page within reach.
	PageURL string
	// GRPCPort is the server's own port for gRPC, or zero if it is not within reach.
	GRPCPort int
	// InstallationID is the same at each of a server's addresses. Any server can claim
	// it, so it is no reason to send a token to a new one.
	InstallationID string
	// ComputerDisabled says that the server refuses games against the computer, outside tournaments.
	ComputerDisabled bool
}

// ServerInfo asks the server about itself.
func (c *Client) ServerInfo(ctx context.Context) (ServerInfo, error) {
	resp, err := call(ctx, c, c.rpc.GetServerInfo, &pb.GetServerInfoRequest{})
	return ServerInfo{
		NetworkAddress: resp.GetNetworkAddress(), PageURL: resp.GetPageUrl(), GRPCPort: int(resp.GetGrpcPort()),
		InstallationID: resp.GetInstallationId(), ComputerDisabled: resp.GetComputerDisabled(),
	}, err
}
