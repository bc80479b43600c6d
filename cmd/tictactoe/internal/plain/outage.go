package plain

import (
	"fmt"
	"sync/atomic"
)

// An outage holds the state that a game shares with the connection's listener. The listener runs in another goroutine,
// because the game's own goroutine can be blocked in a call for the whole outage.
type outage struct {
	// active is true while the server is unavailable. The remaining time is then unknown, and is not printed.
	active atomic.Bool
	// timed is true if the game has a clock or a countdown.
	timed atomic.Bool
	// clocksOutdated is true if there has been an outage since the remaining time was last printed.
	clocksOutdated atomic.Bool
}

// listenForOutages adds to the messages of the connection's current listener, until stop is called.
func (g *game) listenForOutages() (stop func()) {
	conn := g.options.Connection
	printConnection := conn.Listener()
	conn.Listen(func(err error) {
		printConnection(err)
		wasActive := g.outage.active.Swap(err != nil)
		if err != nil && !wasActive && g.outage.timed.Load() {
			fmt.Fprintln(g.Err, "The remaining time cannot be shown, but it may still be running on the server.")
			g.outage.clocksOutdated.Store(true)
		}
	})
	return func() { conn.Listen(printConnection) }
}

// reportClocksAfterOutage prints the remaining time again if an outage has ended.
func (g *game) reportClocksAfterOutage() {
	if !g.outage.active.Load() && g.outage.clocksOutdated.Load() {
		g.endPrompt()
		g.printClocksAndState()
	}
}
