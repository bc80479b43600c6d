package rpc

import (
	"fmt"
	"net/netip"
	"net/url"
	"testing"

	"github.com/tictactoe/tictactoe/server/internal/ports"
)

func TestWhatEachCallerIsTold(t *testing.T) {
	endpoint := func(listening, network string) ports.Endpoint {
		return ports.Endpoint{Listening: netip.MustParseAddrPort(listening), Network: network}
	}
	closed := ports.Addresses{GRPC: endpoint("127.0.0.1:1", ""), HTTP: endpoint("127.0.0.1:2", "")}
	open := ports.Addresses{GRPC: endpoint("[::]:1", "192.0.2.7:1"), HTTP: endpoint("[::]:2", "192.0.2.7:2")}
	if closed.InTheClear() || !(ports.Addresses{GRPC: closed.GRPC, HTTP: open.HTTP}).InTheClear() || (ports.Addresses{GRPC: open.GRPC, TLS: true}).InTheClear() {
		t.Error("the wrong servers count as in the clear")
	}
	for host, want := range map[string]bool{"localhost:1": true, "[::1]:2": true, "localhost:3": false, "localhost": false, "games.example:1": false} {
		if closed.IsDirect(url.URL{Host: host}) != want {
			t.Errorf("%s is taken for direct: %v", host, !want)
		}
	}
	for _, tt := range []struct {
		ports.Addresses
		local bool
		want  string // network address, page, gRPC port
	}{
		{closed, true, ", http://127.0.0.1:2/, 1"},
		{open, true, "192.0.2.7:1, http://192.0.2.7:2/, 1"},
		{open, false, ", http://dialled:2/, 1"},
		{ports.Addresses{GRPC: open.GRPC}, true, "192.0.2.7:1, , 1"},
		{ports.Addresses{GRPC: open.GRPC, HTTP: closed.HTTP}, false, ", , 1"},
		{ports.Addresses{GRPC: closed.GRPC, HTTP: open.HTTP}, false, ", http://dialled:2/, 0"},
		{ports.Addresses{GRPC: open.GRPC, HTTP: open.HTTP, PublicURL: "https://games.example/"}, false, ", https://games.example/, 0"},
	} {
		info := toServerInfo(tt.Addresses, "dialled", tt.local)
		if got := fmt.Sprintf("%s, %s, %d", info.GetNetworkAddress(), info.GetPageUrl(), info.GetGrpcPort()); got != tt.want {
			t.Errorf("%+v: got %q", tt, got)
		}
	}
}
