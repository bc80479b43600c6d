package rpc

import (
	"fmt"
	"net/netip"
	"net/url"
	"testing"

	"github.com/tictactoe/tictactoe/server/internal/ports"
)

func TestServerInfoForLocalAndRemoteCallers(t *testing.T) {
	endpoint := func(listening, network string) ports.Endpoint {
		return ports.Endpoint{Listening: netip.MustParseAddrPort(listening), Network: network}
	}
	closed := ports.Addresses{GRPC: endpoint("127.0.0.1:1", ""), HTTP: endpoint("127.0.0.1:2", "")}
	open := ports.Addresses{GRPC: endpoint("[::]:1", "192.0.2.7:1"), HTTP: endpoint("[::]:2", "192.0.2.7:2")}
	httpExposed := ports.Addresses{GRPC: closed.GRPC, HTTP: open.HTTP}
	withTLS := ports.Addresses{GRPC: open.GRPC, TLS: true}
	got := [3]bool{closed.ExposedWithoutTLS(), httpExposed.ExposedWithoutTLS(), withTLS.ExposedWithoutTLS()}
	if want := [3]bool{false, true, false}; got != want {
		t.Errorf("ExposedWithoutTLS for a loopback, an exposed and a TLS server: got %v, want %v", got, want)
	}
	for host, want := range map[string]bool{
		"localhost:1": true, "[::1]:2": true, "localhost:3": false, "localhost": false, "games.example:1": false,
	} {
		if closed.IsDirect(url.URL{Host: host}) != want {
			t.Errorf("IsDirect(%s): got %v, want %v", host, !want, want)
		}
	}
	for _, tt := range []struct {
		ports.Addresses
		local bool
		want  string // network address, page URL, gRPC port
	}{
		{closed, true, ", http://127.0.0.1:2/, 1"},
		{open, true, "192.0.2.7:1, http://192.0.2.7:2/, 1"},
		{open, false, ", http://dialed:2/, 1"},
		{ports.Addresses{GRPC: open.GRPC}, true, "192.0.2.7:1, , 1"},
		{ports.Addresses{GRPC: open.GRPC, HTTP: closed.HTTP}, false, ", , 1"},
		{ports.Addresses{GRPC: closed.GRPC, HTTP: open.HTTP}, false, ", http://dialed:2/, 0"},
		{
			ports.Addresses{GRPC: open.GRPC, HTTP: open.HTTP, PublicURL: "https://games.example/"},
			false, ", https://games.example/, 0",
		},
	} {
		info := toServerInfo(tt.Addresses, "dialed", tt.local)
		got := fmt.Sprintf("%s, %s, %d", info.GetNetworkAddress(), info.GetPageUrl(), info.GetGrpcPort())
		if got != tt.want {
			t.Errorf("%+v (local: %v): got %q, want %q", tt.Addresses, tt.local, got, tt.want)
		}
	}
}
