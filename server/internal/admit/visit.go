package admit

import (
	"context"
	"net/netip"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// shortSilence takes the place of SilenceLimit for an address with too many silent calls.
const shortSilence = 100 * time.Millisecond

// A Visit is what the gate knows of one call.
type Visit struct {
	From Address
	// Peer is the other end of the connection, which may be a proxy.
	Peer netip.Addr
	// Player is who calls. It is nil if they sent no token.
	Player *match.Player
	// OftenWrong says that the address has sent many unknown tokens or ids, and that
	// the caller is not known to be one of its players.
	OftenWrong bool
	// Game is the game that the call is about, once that is known.
	Game match.ID
	// Outbox is that of the call's connection. Reservation, unless nil, has been reserved there for its reply.
	Outbox      *Outbox
	Reservation *Reservation

	authorization []string
	// end cancels the call's context, or the one from WithTokenCancel.
	end context.CancelCauseFunc
	// owesCall says that the call has yet to be counted against its address.
	owesCall bool
	// Until its request arrives, the call counts in silent and the timer runs.
	silent *Quota[Address]
	timer  *time.Timer
}

type visitKey struct{}

// BeginVisit begins a visit as soon as a call's headers have arrived. The context that
// it returns carries the visit, and is cancelled if the request never follows.
func (g *Gate) BeginVisit(ctx context.Context, peer netip.Addr, forwardedFor, authorization []string) context.Context {
	v := &Visit{
		From: g.Proxies.Origin(peer, forwardedFor), Peer: peer,
		authorization: authorization, silent: g.Limits.SilentCalls,
	}
	allowed := SilenceLimit
	if v.silent.Take(v.From) != nil {
		v.silent = nil
		allowed = shortSilence
	}
	if budget := g.Limits.Storage; budget != nil {
		ctx = store.WithMeter(ctx, func(bytes int) { budget.Charge(v.From, bytes) })
	}
	ctx, cancel := context.WithCancelCause(context.WithValue(ctx, visitKey{}, v))
	v.end = cancel
	v.timer = time.AfterFunc(allowed, func() {
		cancel(nil)
		v.silent.Return(v.From)
	})
	return ctx
}

// WithTokenCancel returns a context that the end of the caller's token cancels in place of the
// call's own. Call it before the stream is reserved.
func (v *Visit) WithTokenCancel(ctx context.Context) context.Context {
	ctx, v.end = context.WithCancelCause(ctx)
	return ctx
}

// VisitOf returns the visit in a context that comes from BeginVisit.
func VisitOf(ctx context.Context) *Visit { return ctx.Value(visitKey{}).(*Visit) }

// ReleaseReservation gives back any room that was reserved for the reply.
func (v *Visit) ReleaseReservation() {
	if v.Reservation != nil {
		v.Reservation.Release()
		v.Reservation = nil
	}
}

// Token returns the bearer token that came with the call, if any.
func (v *Visit) Token() string {
	if len(v.authorization) == 1 {
		if scheme, token, _ := strings.Cut(v.authorization[0], " "); strings.EqualFold(scheme, "bearer") {
			return strings.TrimSpace(token)
		}
	}
	return ""
}

// RequestArrived says that the request has arrived. It may be called again.
func (v *Visit) RequestArrived() {
	if v.timer.Stop() {
		v.silent.Return(v.From)
	}
}
