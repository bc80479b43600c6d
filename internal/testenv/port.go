package testenv

import (
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

const (
	// firstPort is above all those that browsers refuse to open, of which the last is 10080.
	firstPort = 11000
	blockSize = 500
)

// block claims a range of ports for this process, by listening on the first.
var block = sync.OnceValue(func() net.Listener {
	for first := firstPort; first < 30000; first += blockSize {
		if l, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", first)); err == nil {
			return l
		}
	}
	panic("no free block of ports")
})

var portsTaken atomic.Int32

// FreeAddr returns a loopback address for a server that may be restarted. Its
// port is below those that the system hands out, and in a block that other test
// processes keep out of, so nothing takes it while the server is down.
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
