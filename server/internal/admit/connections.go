package admit

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"
)

// recountInterval is the minimum time between a ConnLimiter's scans for closed connections.
const recountInterval = 100 * time.Millisecond

// A ConnLimiter enforces one connection quota across any number of listeners.
//
// It does not wrap connections to detect when they close, because gRPC can set a timeout for unacknowledged writes only
// on an unwrapped TCP connection. Instead, it scans for closed connections when it accepts a new one.
type ConnLimiter struct {
	Quota *Quota[Address]
	// Proxies lists the trusted proxies. A proxy serves many callers, so its connections count only toward the total.
	Proxies     Proxies
	LimitLogger *LimitLogger

	mu        sync.Mutex
	open      []countedConn
	countedAt time.Time
}

type countedConn struct {
	conn *net.TCPConn
	from Address
}

// Limit returns a listener that immediately closes any connection that exceeds the quota.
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
	if time.Since(c.countedAt) >= recountInterval {
		c.open = slices.DeleteFunc(c.open, c.releaseIfClosed)
		c.countedAt = time.Now()
	}
	remote := conn.RemoteAddr().(*net.TCPAddr).AddrPort()
	from := addressOf(remote.Addr())
	if c.Proxies.trusts(remote.Addr()) { // Count each source port of a proxy as a separate address.
		from = Address(netip.IPv6Unspecified().WithZone(remote.String()))
	}
	if limit, ok := errors.AsType[*Error](c.Quota.Take(from)); ok {
		c.LimitLogger.Record(limit, addressOf(remote.Addr()), nil)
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
