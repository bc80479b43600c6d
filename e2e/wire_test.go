package e2e

import (
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// A wire carries connections to a server.
type wire struct {
	net.Listener
	// to is where new connections go.
	to atomic.Pointer[string]
	// deaf loses what the server sends, on each connection from then on.
	deaf  atomic.Bool
	conns sync.Map
}

func newWire(t *testing.T, to string) *wire {
	w := &wire{Listener: must.Do(net.Listen("tcp", "127.0.0.1:0"))(t)}
	w.to.Store(&to)
	t.Cleanup(func() { _ = w.Close() })
	go func() {
		for near, err := w.Accept(); err == nil; near, err = w.Accept() {
			go w.carry(near, *w.to.Load())
		}
	}()
	return w
}

func (w *wire) carry(near net.Conn, to string) {
	defer near.Close()
	far, err := net.Dial("tcp", to)
	if err != nil {
		return
	}
	var lost atomic.Bool
	w.conns.Store(near, &lost)
	defer w.conns.Delete(near)
	go func() {
		_, _ = io.Copy(far, near)
		_ = far.Close()
	}()
	for buffer := make([]byte, 1<<15); ; {
		n, err := far.Read(buffer)
		if w.deaf.Load() {
			lost.Store(true)
		} else if !lost.Load() {
			_, _ = near.Write(buffer[:n])
		}
		if err != nil {
			return
		}
	}
}

// cut lets requests through for a moment but not their replies, and hangs up.
func (w *wire) cut() {
	w.deaf.Store(true)
	time.Sleep(50 * time.Millisecond)
	w.deaf.Store(false)
	for conn := range w.conns.Range {
		_ = conn.(net.Conn).Close()
	}
}

// silence loses all that the server sends on the connections that there are now, and leaves them open.
func (w *wire) silence() {
	for _, lost := range w.conns.Range {
		lost.(*atomic.Bool).Store(true)
	}
}
