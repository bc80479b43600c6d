package admit

import (
	"context"
	"net/netip"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// shortRequestTimeout replaces RequestTimeout for an address with too many calls that have not sent their request.
const shortRequestTimeout = 100 * time.Millisecond

// A Call holds the admission control state of one call.
type Call struct {
	From Address
	// Peer is the remote address of the connection, which can be a proxy.
	Peer netip.Addr
	// Player is the authenticated caller, or nil if the call has no token.
	Player *match.Player
	// SerializeLookups is true if the call must use Gate.LookUpSerially to look up a token or an ID. That is the case
	// if the address has sent many unknown tokens or IDs, unless this server has the caller's token in its cache.
	SerializeLookups bool
	// Game is the ID of the game that the call is about. It is empty until the handler knows it.
	Game match.ID
	// Outbox is the outbox of the call's connection. Reservation, if not nil, is buffer space in it for the reply.
	Outbox      *Outbox
	Reservation *Reservation

	authorization []string
	// cancel cancels the call's context, or the context from WithTokenCancel if that has been called.
	cancel context.CancelCauseFunc
	// uncharged is true for an anonymous call that has not been counted against its address's rate limit yet.
	uncharged bool
	// Until the request arrives, the call counts against awaitingRequest, and timer runs to enforce the request
	// timeout.
	awaitingRequest *Quota[Address]
	timer           *time.Timer
}

type callKey struct{}

// BeginCall starts tracking a call as soon as its headers have arrived. The returned context carries the Call, and is
// canceled if the request does not arrive in time.
func (g *Gate) BeginCall(ctx context.Context, peer netip.Addr, forwardedFor, authorization []string) context.Context {
	c := &Call{
		From: g.Proxies.Origin(peer, forwardedFor), Peer: peer,
		authorization: authorization, awaitingRequest: g.Limits.AwaitingRequest,
	}
	timeout := RequestTimeout
	if c.awaitingRequest.Take(c.From) != nil {
		c.awaitingRequest = nil
		timeout = shortRequestTimeout
	}
	if budget := g.Limits.Storage; budget != nil {
		ctx = store.WithMeter(ctx, func(bytes int) { budget.Charge(c.From, bytes) })
	}
	ctx, cancel := context.WithCancelCause(context.WithValue(ctx, callKey{}, c))
	c.cancel = cancel
	c.timer = time.AfterFunc(timeout, func() {
		cancel(nil)
		c.awaitingRequest.Return(c.From)
	})
	return ctx
}

// WithTokenCancel returns a child context that is canceled when the caller's token is revoked. The call's own context
// is then not canceled by the revocation. It must be called before ReserveStream.
func (c *Call) WithTokenCancel(ctx context.Context) context.Context {
	ctx, c.cancel = context.WithCancelCause(ctx)
	return ctx
}

// CallOf returns the Call in a context that is derived from BeginCall.
func CallOf(ctx context.Context) *Call { return ctx.Value(callKey{}).(*Call) }

// ReleaseReservation frees any buffer space that was reserved for the reply.
func (c *Call) ReleaseReservation() {
	if c.Reservation != nil {
		c.Reservation.Release()
		c.Reservation = nil
	}
}

// Token returns the bearer token that came with the call, if any.
func (c *Call) Token() string {
	if len(c.authorization) == 1 {
		if scheme, token, _ := strings.Cut(c.authorization[0], " "); strings.EqualFold(scheme, "bearer") {
			return strings.TrimSpace(token)
		}
	}
	return ""
}

// RequestArrived stops the request timeout. It is idempotent.
func (c *Call) RequestArrived() {
	if c.timer.Stop() {
		c.awaitingRequest.Return(c.From)
	}
}
