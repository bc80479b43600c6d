package transport

import (
	"bytes"
	"context"
	"net"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/test/bufconn"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// writeRecorder is a connection that records each write.
type writeRecorder struct {
	net.Conn
	sent []string
}

func (p *writeRecorder) Write(b []byte) (int, error) {
	p.sent = append(p.sent, string(b))
	return len(b), nil
}

func TestAckIsDelayedAndSentBetweenFrames(t *testing.T) {
	const wait = ""
	ack, frame := string(pingAck)+"12345678", "\x00\x00\x04\x00\x00\x00\x00\x00\x01data"
	// The payload of this frame looks like a ping ACK.
	head := "\x00\x00\x11\x00\x00\x00\x00\x00\x01"
	for name, tt := range map[string]struct{ written, sent []string }{
		"ACK sent alone": {[]string{ack, frame, wait, wait}, []string{frame, ack}},
		"ACK sent with a later write": {
			[]string{ack, frame + frame, wait, frame}, []string{frame + frame, ack + frame},
		},
		"ACKs stay in order":    {[]string{ack, ack}, []string{ack + ack}},
		"frames are not split":  {[]string{ack, frame[:5], frame[5:], ack}, []string{ack + frame[:5], frame[5:], ack}},
		"data is not reordered": {[]string{head, ack, frame}, []string{head, ack, frame}},
	} {
		synctest.Test(t, func(t *testing.T) {
			wire := &writeRecorder{}
			conn := &ackConn{Conn: wire}
			for _, text := range tt.written {
				if text == wait {
					time.Sleep(ackDelay)
					synctest.Wait()
				} else if n, err := conn.Write([]byte(text)); n != len(text) || err != nil {
					t.Fatalf("%s: Write(%q): got %d, %v, want %d, nil", name, text, n, err, len(text))
				}
			}
			if !slices.Equal(wire.sent, tt.sent) {
				t.Errorf("%s: got writes %q, want %q", name, wire.sent, tt.sent)
			}
		})
	}
}

// ackCounter counts the ping ACKs that its connections send, and the writes that contain only an ACK.
type ackCounter struct {
	net.Listener
	acks, alone atomic.Int32
}

func (l *ackCounter) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return countedConn{conn, l}, err
}

type countedConn struct {
	net.Conn
	counter *ackCounter
}

func (c countedConn) Write(p []byte) (int, error) {
	c.counter.acks.Add(int32(bytes.Count(p, pingAck)))
	if len(p) == len(pingAck)+8 && bytes.HasPrefix(p, pingAck) {
		c.counter.alone.Add(1)
	}
	return c.Conn.Write(p)
}

// A pingGate is a client connection that holds each ping until the test releases it. Otherwise a ping could reach the
// server between a reply and its trailers, and the ACK would be sent in the same write as the trailers.
type pingGate struct {
	net.Conn
	open chan struct{}
}

func (g pingGate) Write(p []byte) (int, error) {
	if ping := []byte{0, 0, 8, 6, 0, 0, 0, 0, 0}; bytes.Contains(p, ping) {
		<-g.open
	}
	return g.Conn.Write(p)
}

// makeCalls makes calls with grpc-go's default settings. It waits for the connection to be idle before each call.
func makeCalls(t *testing.T, server *grpc.Server, calls int) *ackCounter {
	pipes := bufconn.Listen(1 << 16)
	counter := &ackCounter{Listener: pipes}
	go func() { _ = server.Serve(counter) }()
	t.Cleanup(server.Stop)
	sendPing := make(chan struct{})
	dial := func(ctx context.Context, _ string) (net.Conn, error) {
		conn, err := pipes.DialContext(ctx)
		return pingGate{conn, sendPing}, err
	}
	conn := must.Do(grpc.NewClient("passthrough:///server",
		grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithContextDialer(dial)))(t)
	t.Cleanup(func() { _ = conn.Close() })
	for range calls {
		must.Do(grpc_health_v1.NewHealthClient(conn).Check(t.Context(), &grpc_health_v1.HealthCheckRequest{}))(t)
		synctest.Wait()
		select {
		case sendPing <- struct{}{}:
			synctest.Wait()
		default: // The client did not send a ping.
		}
	}
	return counter
}

// If this test fails after an upgrade of grpc-go, the delayed ACKs in ack.go either save no writes or delay calls.
func TestDelayedAcksSaveWritesWithGRPCClient(t *testing.T) {
	const calls = 100
	synctest.Test(t, func(t *testing.T) {
		plain := grpc.NewServer(grpc.StaticStreamWindowSize(64<<10), grpc.StaticConnWindowSize(64<<10))
		grpc_health_v1.RegisterHealthServer(plain, NewHealth())
		if counter := makeCalls(t, plain, calls); counter.alone.Load() < calls {
			t.Errorf("without the delay: got %d writes of only an ACK, want at least %d", counter.alone.Load(), calls)
		}
	})
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		counter := makeCalls(t, newIdleServer().grpc, calls)
		must.Equal(t, "the time that calls waited for the held ACK", time.Since(began), 0)
		must.Equal(t, "the ACKs sent during the calls", counter.acks.Load(), 0)
		time.Sleep(2 * ackDelay)
		synctest.Wait()
		must.Equal(t, "the ACKs sent in total", counter.acks.Load(), 1)
	})
}
