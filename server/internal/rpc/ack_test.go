package rpc

import (
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// packets records each write.
type packets struct {
	net.Conn
	sent []string
}

func (p *packets) Write(b []byte) (int, error) {
	p.sent = append(p.sent, string(b))
	return len(b), nil
}

func TestAnAckWaitsBrieflyForCompany(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wire, ack := &packets{}, string(pingAck)+"12345678"
		conn := &ackConn{Conn: wire}
		for _, text := range []string{"data", ack, "reply", ack, ack, ack} {
			if n, err := conn.Write([]byte(text)); n != len(text) || err != nil {
				t.Fatalf("wrote %d of %q: %v", n, text, err)
			}
		}
		time.Sleep(ackDelay)
		synctest.Wait()
		if want := []string{"data", ack + "reply", ack + ack, ack}; !slices.Equal(wire.sent, want) {
			t.Errorf("sent %q, want %q", wire.sent, want)
		}
	})
}
