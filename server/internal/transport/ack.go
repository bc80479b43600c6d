package transport

import (
	"bytes"
	"net"
	"sync"
	"time"

	"google.golang.org/grpc/credentials"
)

const (
	// ackDelay is the minimum time for which a ping's ACK is normally held back. After that, the ACK is sent together
	// with the next write. If there has been no write by 2*ackDelay, the ACK is sent alone.
	ackDelay = 250 * time.Millisecond

	frameHeaderSize = 9
	// maxFrameSize is HTTP/2's default maximum frame size. A larger header block is split across several frames.
	maxFrameSize = 16 << 10
)

// pingAck is the header of an HTTP/2 PING frame with the ACK flag. An 8-byte payload follows it.
var pingAck = []byte{0, 0, 8, 6, 1, 0, 0, 0, 0}

// delayedAcks delays the ACKs of HTTP/2 pings, like TCP's delayed acknowledgments. To size their flow control windows,
// most gRPC clients send a ping whenever they receive data and have no ping outstanding. Acknowledging each ping
// immediately would double the number of system calls for a move.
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

// An ackConn holds back one ping ACK that is written on its own, and lets later frames overtake it.
type ackConn struct {
	net.Conn
	mu        sync.Mutex
	held      []byte
	heldSince time.Time
	timer     *time.Timer
	// unaligned is true once a write has been large or has ended in the middle of a frame. From then on there is no
	// known safe position to insert an ACK, so ACKs are not held back.
	unaligned bool
}

func (c *ackConn) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unaligned = c.unaligned || len(p) >= maxFrameSize || !isWholeFrames(p)
	isAck := len(p) == len(pingAck)+8 && bytes.HasPrefix(p, pingAck)
	switch {
	case c.held == nil && isAck && !c.unaligned:
		c.held = bytes.Clone(p)
		c.heldSince = time.Now()
		c.timer = time.AfterFunc(2*ackDelay, c.flush)
		return len(p), nil
	case c.held != nil && (isAck || c.unaligned || time.Since(c.heldSince) >= ackDelay):
		if err := c.writeHeld(p); err != nil {
			return 0, err
		}
		return len(p), nil
	default:
		return c.Conn.Write(p)
	}
}

func (c *ackConn) flush() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held != nil {
		_ = c.writeHeld(nil) // If this fails, the next write or read reports the error.
	}
}

// writeHeld writes the held ACK followed by p.
func (c *ackConn) writeHeld(p []byte) error {
	c.timer.Stop()
	_, err := c.Conn.Write(append(c.held, p...))
	c.held = nil
	return err
}

// isWholeFrames reports whether p ends at a frame boundary. p must start at one.
func isWholeFrames(p []byte) bool {
	end := 0
	for end+frameHeaderSize <= len(p) {
		length := int(p[end])<<16 | int(p[end+1])<<8 | int(p[end+2])
		end += frameHeaderSize + length
	}
	return end == len(p)
}
