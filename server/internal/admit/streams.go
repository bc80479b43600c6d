package admit

import "context"

// ReserveStream counts a stream against its caller's quotas until release is called. If the player's token is revoked,
// the stream is canceled with players.ErrInvalidToken as the cause.
func (g *Gate) ReserveStream(ctx context.Context, c *Call) (release func(), err error) {
	if c.Player == nil {
		return g.Limits.AnonymousStreams.reserve(c.From)
	}
	if err := g.Limits.PlayerStreams.Take(c.Player.ID); err != nil {
		return nil, err
	}
	releaseAddress, err := g.ReserveLongPoll(ctx, c)
	if err != nil {
		g.Limits.PlayerStreams.Return(c.Player.ID)
		return nil, err
	}
	return func() {
		g.Limits.PlayerStreams.Return(c.Player.ID)
		releaseAddress()
	}, nil
}

// ReserveLongPoll is like ReserveStream, but for a player's unary call that waits, such as FindMatch. The call counts
// against the quota of the player's address, but not against the player's own quota.
func (g *Gate) ReserveLongPoll(ctx context.Context, c *Call) (release func(), err error) {
	if err := g.Limits.SignedInStreams.Take(c.From); err != nil {
		return nil, err
	}
	unbind, err := g.Players.Bind(ctx, c.Token(), c.cancel)
	if err != nil {
		g.Limits.SignedInStreams.Return(c.From)
		return nil, err
	}
	return func() {
		g.Limits.SignedInStreams.Return(c.From)
		unbind()
	}, nil
}

// ReservePlay counts a stream against the player's quota of Play streams, until release is called. It is used in
// addition to ReserveStream.
func (g *Gate) ReservePlay(c *Call) (release func(), err error) {
	return g.Limits.PlayStreams.reserve(c.Player.ID)
}
