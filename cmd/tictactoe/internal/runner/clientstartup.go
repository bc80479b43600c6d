package runner

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/client"
)

const (
	// connectTimeout is how long the clients have to connect. It is long because a client might compile itself first.
	connectTimeout = 3 * time.Minute
	// noticeDelay is how long the run waits for clients before it says so.
	noticeDelay = 3 * time.Second
	// connectPollInterval is the time between two checks of the clients that have not connected.
	connectPollInterval = 25 * time.Millisecond
)

// awaitConnections returns when every client has connected or failed. It prints each failure, and returns an error if
// fewer than two contestants are able to play.
func (c *clientBots) awaitConnections(ctx context.Context, timeout time.Duration) error {
	if len(c.all) == 0 {
		return nil
	}
	began, noticed := time.Now(), false
	for {
		t, err := c.organizer.Tournament(ctx, c.tournamentID)
		if err != nil {
			return err
		}
		awaited := c.checkConnections(t)
		if len(awaited) == 0 || c.ableToPlay() < 2 {
			break
		}
		if time.Since(began) >= timeout {
			for _, bot := range awaited {
				bot.process.Kill()
				bot.failure = fmt.Sprintf("did not connect within %.0f seconds", timeout.Seconds())
			}
			break
		}
		if !noticed && time.Since(began) >= noticeDelay {
			c.print(fmt.Sprintf("Waiting up to %.0f seconds for %s to connect. "+
				"A client must call Play on TICTACTOE_SERVER with TICTACTOE_TOKEN.",
				timeout.Seconds(), joinNames(awaited)))
			noticed = true
		}
		select {
		case <-time.After(connectPollInterval):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return c.reportStartupFailures()
}

// checkConnections records the failure of each client that has exited. It returns those that might still connect.
func (c *clientBots) checkConnections(t client.Tournament) (awaited []*clientBot) {
	for _, bot := range c.all {
		if bot.failure != "" {
			continue
		}
		if bot.process.HasExited() {
			bot.failure = fmt.Sprintf("exited before the run started (%v)", bot.process.Status())
		} else if standing, _ := t.Standing(bot.playerID); !standing.Present {
			awaited = append(awaited, bot)
		}
	}
	return awaited
}

func (c *clientBots) failed() (bots []*clientBot) {
	for _, bot := range c.all {
		if bot.failure != "" {
			bots = append(bots, bot)
		}
	}
	return bots
}

func (c *clientBots) ableToPlay() int { return c.others + len(c.all) - len(c.failed()) }

func (c *clientBots) reportStartupFailures() error {
	if c.ableToPlay() >= 2 {
		for _, bot := range c.failed() {
			c.printFailure(bot, ", so it loses its games")
		}
		return nil
	}
	for _, bot := range c.failed() {
		c.printFailure(bot, "")
	}
	return fmt.Errorf("a run needs two programs that can play, and %s cannot", joinNames(c.failed()))
}

func joinNames(bots []*clientBot) string {
	var names []string
	for _, bot := range bots {
		names = append(names, bot.name)
	}
	return strings.Join(names, ", ")
}
