package transport

import (
	"bytes"
	"net"
	"sync"
	"time"

	"google.golang.org/grpc/credentials"
)

const (
	// The answer to a ping goes with the first write after ackDelay, or else alone
	// after twice that.
	ackDelay = 250 * time.Millisecond

	frameHeaderSize = 9
	// maxFrameSize is HTTP/2's default, past which a block of headers is split.
	maxFrameSize = 16 << 10
)

// pingAck is the header of the HTTP/2 frame that answers a ping. Eight bytes follow it.
var pingAck = []byte{0, 0, 8, 6, 1, 0, 0, 0, 0}

// delayedAcks does for HTTP/2 what TCP does for its own acknowledgements. To size
// their windows, most gRPC clients ping whenever they receive anything and have no
// ping outstanding. Answering each at once would double a move's system calls.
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

// An ackConn holds one lone answer to a ping back, and lets later frames pass it.
type ackConn struct {
	net.Conn
	mu        sync.Mutex
	held      []byte
	heldSince time.Time
	timer     *time.Timer
	// unaligned says that some write has been large or has ended within a frame. There
	// is then no telling where an answer would fit, so none is held any more.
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
		_ = c.writeHeld(nil) // The next write or read meets any failure again.
	}
}

// writeHeld writes the answer that is held, and then p.
func (c *ackConn) writeHeld(p []byte) error {
	c.timer.Stop()
	_, err := c.Conn.Write(append(c.held, p...))
	c.held = nil
	return err
}

// isWholeFrames reports whether p, which begins with a frame, also ends with one.
func isWholeFrames(p []byte) bool {
	end := 0
	for end+frameHeaderSize <= len(p) {
		length := int(p[end])<<16 | int(p[end+1])<<8 | int(p[end+2])
		end += frameHeaderSize + length
	}
	return end == len(p)
}
