package testenv

import (
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

const (
	// firstPort is above all of the ports that browsers block, the highest of which is 10080.
	firstPort = 11000
	blockSize = 500
)

// block reserves a range of ports for this process, by listening on the first port of the range.
var block = sync.OnceValue(func() net.Listener {
	for first := firstPort; first < 30000; first += blockSize {
		if l, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", first)); err == nil {
			return l
		}
	}
	panic("no free block of ports")
})

var portsTaken atomic.Int32

// FreeAddr returns a loopback address for a server that might be restarted. Nothing else takes the port while the
// server is down: it is below the ephemeral port range, and in a block that other test processes do not use.
func FreeAddr(t testing.TB) string {
	first := block().Addr().(*net.TCPAddr).Port
	for range blockSize {
		addr := fmt.Sprintf("127.0.0.1:%d", first+int(portsTaken.Add(1))%blockSize)
		if l, err := net.Listen("tcp", addr); err == nil && l.Close() == nil {
			return addr
		}
	}
	t.Fatal("no free port")
	return ""
}
