package client_test

import (
	"context"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/test/bufconn"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// A network connects a client to a server in memory, and can delay and drop their traffic. Use it with synctest.
type network struct {
	roundTrip time.Duration
	listener  *bufconn.Listener
	// dials counts the connections that the client has opened.
	dials atomic.Int32

	mu sync.Mutex
	// dropUntil is the end of the last drop. All connections that were opened before then are dead.
	dropUntil time.Time
	// changes holds the time and the error of each call to OnConnection.
	changes []connectionChange
}

type connectionChange struct {
	at  time.Time
	err error
}

// connect starts a server, and returns a client that reaches it through the network.
func (n *network) connect(t *testing.T, service pb.TicTacToeServer) *client.Client {
	n.listener = bufconn.Listen(1 << 16)
	s := grpc.NewServer(grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: time.Second}))
	pb.RegisterTicTacToeServer(s, service)
	go func() { _ = s.Serve(n.listener) }()
	t.Cleanup(func() {
		s.Stop()
		time.Sleep(time.Minute) // Let the data in transit arrive before the test ends.
	})
	return connect(t, "passthrough:///test", client.Config{
		DialOptions: []grpc.DialOption{grpc.WithContextDialer(n.dial)},
		OnConnection: func(err error) {
			n.mu.Lock()
			defer n.mu.Unlock()
			n.changes = append(n.changes, connectionChange{time.Now(), err})
		},
	})
}

// drop discards all traffic for d. The existing connections, and those opened meanwhile, stay dead and are not reset.
func (n *network) drop(d time.Duration) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.dropUntil = time.Now().Add(d)
}

func (n *network) isDead(opened time.Time) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return opened.Before(n.dropUntil)
}

func (n *network) reported() []connectionChange {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.changes
}

func (n *network) dial(ctx context.Context, _ string) (net.Conn, error) {
	n.dials.Add(1)
	opened := time.Now()
	time.Sleep(n.roundTrip) // This is the TCP handshake.
	serverSide, err := n.listener.DialContext(ctx)
	if err != nil {
		return nil, err
	}
	conn, clientSide := net.Pipe()
	go n.forward(serverSide, clientSide, opened)
	go n.forward(clientSide, serverSide, opened)
	return conn, nil
}

// forward copies one direction of a connection, with a delay of half a round trip.
func (n *network) forward(to io.WriteCloser, from io.Reader, opened time.Time) {
	type packet struct {
		data    []byte
		arrival time.Time
	}
	inTransit := make(chan packet, 1000)
	defer close(inTransit)
	go func() {
		defer to.Close()
		for p := range inTransit {
			time.Sleep(time.Until(p.arrival))
			_, _ = to.Write(p.data)
		}
	}()
	for {
		data := make([]byte, 1<<12)
		size, err := from.Read(data)
		if err != nil {
			return
		}
		if !n.isDead(opened) {
			inTransit <- packet{data[:size], time.Now().Add(n.roundTrip / 2)}
		}
	}
}
