package rpc

import (
	"context"
	"net"
	"net/netip"
	"time"

	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/tap"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/limit"
)

// These limits are for the transports to enforce.
const (
	MaxRequestSize = 64 << 10
	MaxHeaderSize  = 16 << 10

	// SilenceLimit is how long a connection or a call may take to say anything.
	SilenceLimit = 10 * time.Second
	// shortSilence takes its place for an address with too many silent calls.
	shortSilence = 100 * time.Millisecond
)

// A visit is what the gate knows of one call.
type visit struct {
	from          limit.Address
	authorization []string
	player        *match.Player // nil without a token
	// suspect, if set, is the refusal for an address that has guessed too much.
	suspect error
	// Until the request arrives, the call counts in unheard and silence runs.
	unheard *limit.Quota[limit.Address]
	silence *time.Timer
}

// heard says that the request has arrived.
func (v *visit) heard() {
	if v.silence.Stop() {
		v.unheard.Return(v.from)
	}
}

type visitKey struct{}

func visitOf(ctx context.Context) *visit { return ctx.Value(visitKey{}).(*visit) }

// caller returns who makes a call, or nil if they sent no token.
func caller(ctx context.Context) *match.Player { return visitOf(ctx).player }

// Open is a tap.ServerInHandle, and must see each call before Unary or Stream
// does. It runs as soon as the headers arrive, so it can end a call whose
// request never does, which no interceptor would ever see.
func (g *Gate) Open(ctx context.Context, info *tap.Info) (context.Context, error) {
	v := &visit{from: g.Proxies.Origin(peerIP(ctx), info.Header["x-forwarded-for"]), authorization: info.Header["authorization"]}
	ctx, cancel := context.WithCancel(context.WithValue(ctx, visitKey{}, v))

	allowed := SilenceLimit
	if v.unheard = g.Limits.Unheard; v.unheard.Take(v.from) != nil {
		v.unheard, allowed = nil, shortSilence
	}
	v.silence = time.AfterFunc(allowed, func() {
		cancel()
		v.unheard.Return(v.from)
	})
	return ctx, nil
}

func peerIP(ctx context.Context) netip.Addr {
	if p, ok := peer.FromContext(ctx); ok {
		if tcp, ok := p.Addr.(*net.TCPAddr); ok {
			return tcp.AddrPort().Addr().Unmap()
		}
	}
	return netip.Addr{}
}
