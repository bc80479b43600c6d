package admit

import "context"

// ReserveStream counts a stream against its caller, until release is called. A
// player's stream is cancelled if their token ends, with that as its cause.
func (g *Gate) ReserveStream(ctx context.Context, v *Visit) (release func(), err error) {
	if v.Player == nil {
		return g.Limits.AnonymousStreams.reserve(v.From)
	}
	if err := g.Limits.PlayerStreams.Take(v.Player.ID); err != nil {
		return nil, err
	}
	releaseWait, err := g.ReserveWait(ctx, v)
	if err != nil {
		g.Limits.PlayerStreams.Return(v.Player.ID)
		return nil, err
	}
	return func() {
		g.Limits.PlayerStreams.Return(v.Player.ID)
		releaseWait()
	}, nil
}

// ReserveWait is ReserveStream for a player's call that waits, which counts only
// against their address.
func (g *Gate) ReserveWait(ctx context.Context, v *Visit) (release func(), err error) {
	if err := g.Limits.SignedInStreams.Take(v.From); err != nil {
		return nil, err
	}
	unbind, err := g.Players.Bind(ctx, v.Token(), v.end)
	if err != nil {
		g.Limits.SignedInStreams.Return(v.From)
		return nil, err
	}
	return func() {
		g.Limits.SignedInStreams.Return(v.From)
		unbind()
	}, nil
}

// ReservePlay counts one of a player's streams as a Play stream too, until release is called.
func (g *Gate) ReservePlay(v *Visit) (release func(), err error) {
	return g.Limits.PlayStreams.reserve(v.Player.ID)
}
