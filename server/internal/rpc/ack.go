package rpc

import (
	"bytes"
	"net"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc/credentials"
)

// ackDelay is how long the answer to a ping may wait for another write.
const ackDelay = 20 * time.Millisecond

// pingAck is the header of the HTTP/2 frame that answers a ping.
var pingAck = []byte{0, 0, 8, 6, 1, 0, 0, 0, 0}

// delayedAcks does for HTTP/2 what TCP does for its own acknowledgements. Most
// gRPC clients ping after all that they receive, to size their windows, and
// answering each ping in a packet of its own doubles a move's system calls.
type delayedAcks struct {
	credentials.TransportCredentials
}

func (d delayedAcks) ServerHandshake(raw net.Conn) (net.Conn, credentials.AuthInfo, error) {
	conn, info, err := d.TransportCredentials.ServerHandshake(raw)
	if err != nil {
		return nil, nil, err
	}
	return &ackConn{Conn: conn}, info, nil
}

// An ackConn holds a lone answer to a ping back until the next write. It never
// drops or reorders a byte, so to mistake something else for one costs only time.
type ackConn struct {
	net.Conn
	mu    sync.Mutex
	held  []byte
	timer *time.Timer
}

func (c *ackConn) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case len(c.held) > 0:
		c.timer.Stop()
		_, err := c.Conn.Write(append(slices.Clip(c.held), p...))
		c.held = c.held[:0]
		if err != nil {
			return 0, err
		}
	case len(p) == len(pingAck)+8 && bytes.HasPrefix(p, pingAck):
		c.held = append(c.held, p...)
		if c.timer == nil {
			c.timer = time.AfterFunc(ackDelay, c.flush)
		}
		c.timer.Reset(ackDelay)
	default:
		return c.Conn.Write(p)
	}
	return len(p), nil
}

func (c *ackConn) flush() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.held) > 0 {
		_, _ = c.Conn.Write(c.held) // The next write or read meets any failure again.
		c.held = c.held[:0]
	}
}
