package admit

// ReserveStream counts a stream against its caller, until release is called.
func (g *Gate) ReserveStream(v *Visit) (release func(), err error) {
	if v.Player == nil {
		return g.Limits.AnonymousStreams.reserve(v.From)
	}
	if err := g.Limits.PlayerStreams.Take(v.Player.ID); err != nil {
		return nil, err
	}
	if err := g.Limits.SignedInStreams.Take(v.From); err != nil {
		g.Limits.PlayerStreams.Return(v.Player.ID)
		return nil, err
	}
	return func() {
		g.Limits.PlayerStreams.Return(v.Player.ID)
		g.Limits.SignedInStreams.Return(v.From)
	}, nil
}

// ReserveWait counts a call that waits as a stream of its address, as it costs as much.
func (g *Gate) ReserveWait(v *Visit) (release func(), err error) {
	return g.Limits.SignedInStreams.reserve(v.From)
}
