package ports

import (
	"net"
	"testing"
)

func TestNetworkAddress(t *testing.T) {
	var own []net.Addr
	for _, ip := range []string{"127.0.0.1", "fe80::1", "2001:db8::1", "192.0.2.7", "198.51.100.1"} {
		own = append(own, &net.IPNet{IP: net.ParseIP(ip)})
	}
	for _, tt := range []struct {
		listening string
		own       []net.Addr
		want      string
	}{
		{"127.0.0.1", own, ""},
		{"198.51.100.1", own, "198.51.100.1:50051"},
		{"::", own, "192.0.2.7:50051"},
		{"0.0.0.0", own[:3], "[2001:db8::1]:50051"},
		{"::", own[:2], ""},
	} {
		if got := networkAddress(&net.TCPAddr{IP: net.ParseIP(tt.listening), Port: 50051}, tt.own); got != tt.want {
			t.Errorf("listening on %s with %v: got %q, want %q", tt.listening, tt.own, got, tt.want)
		}
	}
}
