package client

// A Presence says which of a game's players are there: they watch it, are in Play, or have
// just made a call about it. One who hangs up is gone within 10 seconds.
type Presence struct{ X, O bool }

// Presence returns who is at a game. That is known only while a Watch of it with
// WatchOptions.Presence is connected. As with Deadline, call this from another goroutine.
func (c *Client) Presence(game Game) (p Presence, known bool) {
	told, known := c.watches.find(game.ID, func(a *asides) bool { return a.presence != nil })
	if known {
		p = *told.presence
	}
	return p, known
}
