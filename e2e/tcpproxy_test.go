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

// A tcpProxy forwards TCP connections to a server, and can simulate network faults.
type tcpProxy struct {
	net.Listener
	// target is the address to which new connections are forwarded.
	target atomic.Pointer[string]
	// dropReplies makes the proxy discard data from the server. Once a connection has lost any data, it discards all
	// later data too.
	dropReplies atomic.Bool
	conns       sync.Map
}

func newTCPProxy(t *testing.T, target string) *tcpProxy {
	p := &tcpProxy{Listener: must.Do(net.Listen("tcp", "127.0.0.1:0"))(t)}
	p.target.Store(&target)
	t.Cleanup(func() { _ = p.Close() })
	go func() {
		for clientConn, err := p.Accept(); err == nil; clientConn, err = p.Accept() {
			go p.forward(clientConn, *p.target.Load())
		}
	}()
	return p
}

func (p *tcpProxy) forward(clientConn net.Conn, target string) {
	defer clientConn.Close()
	serverConn, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	var lost atomic.Bool
	p.conns.Store(clientConn, &lost)
	defer p.conns.Delete(clientConn)
	go func() {
		_, _ = io.Copy(serverConn, clientConn)
		_ = serverConn.Close()
	}()
	for buffer := make([]byte, 1<<15); ; {
		n, err := serverConn.Read(buffer)
		if p.dropReplies.Load() {
			lost.Store(true)
		} else if !lost.Load() {
			_, _ = clientConn.Write(buffer[:n])
		}
		if err != nil {
			return
		}
	}
}

// cut briefly forwards requests but drops their replies, and then closes all connections.
func (p *tcpProxy) cut() {
	p.dropReplies.Store(true)
	time.Sleep(50 * time.Millisecond)
	p.dropReplies.Store(false)
	for conn := range p.conns.Range {
		_ = conn.(net.Conn).Close()
	}
}

// blackhole discards all further data from the server on the existing connections, but leaves them open.
func (p *tcpProxy) blackhole() {
	for _, lost := range p.conns.Range {
		lost.(*atomic.Bool).Store(true)
	}
}
