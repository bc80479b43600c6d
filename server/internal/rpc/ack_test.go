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

func TestAnAckIsHeldBrieflyAndOnlyBetweenFrames(t *testing.T) {
	const wait = ""
	ack, frame := string(pingAck)+"12345678", "\x00\x00\x04\x00\x00\x00\x00\x00\x01data"
	// This frame's data looks like an answer to a ping.
	head := "\x00\x00\x11\x00\x00\x00\x00\x00\x01"
	for name, tt := range map[string]struct{ written, sent []string }{
		"it goes alone":             {[]string{ack, frame, wait, wait}, []string{frame, ack}},
		"it goes with a late write": {[]string{ack, frame + frame, wait, frame}, []string{frame + frame, ack + frame}},
		"answers keep their order":  {[]string{ack, ack}, []string{ack + ack}},
		"no frame is split":         {[]string{ack, frame[:5], frame[5:], ack}, []string{ack + frame[:5], frame[5:], ack}},
		"data is never moved":       {[]string{head, ack, frame}, []string{head, ack, frame}},
	} {
		synctest.Test(t, func(t *testing.T) {
			wire := &packets{}
			conn := &ackConn{Conn: wire}
			for _, text := range tt.written {
				if text == wait {
					time.Sleep(ackDelay)
					synctest.Wait()
				} else if n, err := conn.Write([]byte(text)); n != len(text) || err != nil {
					t.Fatalf("%s: wrote %d of %q: %v", name, n, text, err)
				}
			}
			if !slices.Equal(wire.sent, tt.sent) {
				t.Errorf("%s: sent %q, want %q", name, wire.sent, tt.sent)
			}
		})
	}
}
