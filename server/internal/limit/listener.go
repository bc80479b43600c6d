package limit

import (
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"
)

// recountInterval is how often a Doorman looks for connections that have closed.
const recountInterval = 100 * time.Millisecond

// A Doorman holds the connections of any number of listeners to one quota.
//
// It does not wrap a connection to see it close, because gRPC can time out
// unacknowledged writes only on a bare socket. It looks for closed ones instead.
type Doorman struct {
	Quota *Quota[Address]
	// Proxies carry many callers each, so they count only toward the total.
	Proxies Proxies

	mu      sync.Mutex
	open    []guest
	counted time.Time
}

type guest struct {
	conn *net.TCPConn
	from Address
}

// Guard returns a listener that closes at once any connection past the quota.
func (d *Doorman) Guard(l net.Listener) net.Listener {
	if d.Quota == nil {
		return l
	}
	return guarded{l, d}
}

type guarded struct {
	net.Listener
	doorman *Doorman
}

func (l guarded) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil || l.doorman.admit(conn.(*net.TCPConn)) {
			return conn, err
		}
		_ = conn.Close()
	}
}

func (d *Doorman) admit(conn *net.TCPConn) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if time.Since(d.counted) >= recountInterval {
		d.counted, d.open = time.Now(), slices.DeleteFunc(d.open, d.release)
	}
	remote := conn.RemoteAddr().(*net.TCPAddr).AddrPort()
	g := guest{conn, AddressOf(remote.Addr())}
	if d.Proxies.Trusts(remote.Addr()) { // Each of its ports passes for an address of its own.
		g.from = Address(netip.IPv6Unspecified().WithZone(remote.String()))
	}
	if d.Quota.Take(g.from) != nil {
		return false
	}
	d.open = append(d.open, g)
	return true
}

// release returns a guest's share if their connection has closed.
func (d *Doorman) release(g guest) (closed bool) {
	raw, err := g.conn.SyscallConn()
	if closed = err != nil || raw.Control(func(uintptr) {}) != nil; closed {
		d.Quota.Return(g.from)
	}
	return closed
}
