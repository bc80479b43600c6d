package admit

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"
)

// recountInterval is how often a ConnLimiter looks for connections that have closed.
const recountInterval = 100 * time.Millisecond

// A ConnLimiter holds the connections of any number of listeners to one quota.
//
// It does not wrap a connection to see it close, because gRPC can time out
// unacknowledged writes only on a bare socket. It looks for closed ones instead.
type ConnLimiter struct {
	Quota *Quota[Address]
	// Proxies carry many callers each, so they count only toward the total.
	Proxies Proxies
	Notices *Notices

	mu      sync.Mutex
	open    []countedConn
	counted time.Time
}

type countedConn struct {
	conn *net.TCPConn
	from Address
}

// Limit returns a listener that closes at once any connection past the quota.
func (c *ConnLimiter) Limit(l net.Listener) net.Listener { return limitedListener{l, c} }

type limitedListener struct {
	net.Listener
	limiter *ConnLimiter
}

func (l limitedListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil || l.limiter.admit(conn.(*net.TCPConn)) {
			return conn, err
		}
		_ = conn.Close()
	}
}

func (c *ConnLimiter) admit(conn *net.TCPConn) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.counted) >= recountInterval {
		c.open = slices.DeleteFunc(c.open, c.releaseIfClosed)
		c.counted = time.Now()
	}
	remote := conn.RemoteAddr().(*net.TCPAddr).AddrPort()
	from := AddressOf(remote.Addr())
	if c.Proxies.Trusts(remote.Addr()) { // Each of a proxy's ports passes for an address of its own.
		from = Address(netip.IPv6Unspecified().WithZone(remote.String()))
	}
	if limit, ok := errors.AsType[*Error](c.Quota.Take(from)); ok {
		c.Notices.Note(limit, AddressOf(remote.Addr()), nil)
		return false
	}
	c.open = append(c.open, countedConn{conn, from})
	return true
}

func (c *ConnLimiter) releaseIfClosed(counted countedConn) (closed bool) {
	raw, err := counted.conn.SyscallConn()
	if err == nil && raw.Control(func(uintptr) {}) == nil {
		return false
	}
	c.Quota.Return(counted.from)
	return true
}
