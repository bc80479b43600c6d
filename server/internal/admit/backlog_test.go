package admit

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/limits"
)

const mebibyte = 1 << 20

func nthAddress(n int) Address { return addressOf(netip.AddrFrom4([4]byte{192, 0, 2, byte(n)})) }

// A testConn is a fake connection that records what happens to its outbox.
type testConn struct {
	*Outbox
	from         Address
	ctx          context.Context
	disconnected atomic.Bool
	reserved     atomic.Int32
}

func newTestBacklog() *Backlog {
	return newBacklog(NewLimits(limits.Limits{}, false), NewLimitLogger(slog.New(slog.DiscardHandler)))
}

func openTestConn(t *testing.T, b *Backlog, address int) *testConn {
	ctx, cancel := context.WithCancel(t.Context())
	c := &testConn{from: nthAddress(address), ctx: ctx}
	c.Outbox = b.Open(func() {
		c.disconnected.Store(true)
		cancel()
	})
	t.Cleanup(c.Close)
	return c
}

// leaveUnread starts calls whose replies the client never reads.
func (c *testConn) leaveUnread(calls, bytes int) {
	for range calls {
		go func() {
			if _, err := c.Reserve(c.ctx, c.from, bytes); err == nil {
				c.reserved.Add(1)
				c.MarkQueued(c.from)
			}
		}()
	}
	synctest.Wait()
}

func TestUnreadRepliesAreLimitedPerConnectionPerAddressAndInTotal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTestBacklog()
		held := func(address, connections int) (mebibytes int) {
			for range connections {
				c := openTestConn(t, b, address)
				c.leaveUnread(100, mebibyte)
				mebibytes += int(c.reserved.Load())
			}
			return mebibytes
		}
		must.Equal(t, "MiB held by one connection", held(1, 1), 16)
		must.Equal(t, "MiB held by nine more connections from the same address", held(1, 9), 24-16)
		must.Equal(t, "MiB held by two more addresses", held(2, 10)+held(3, 10), 64-24)

		player := openTestConn(t, b, 1)
		player.leaveUnread(3, 5<<10)
		must.Equal(t, "small replies that did not wait", player.reserved.Load(), 3)
	})
}

func TestStalledConnectionIsClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTestBacklog()
		stalled, slow, idle := openTestConn(t, b, 1), openTestConn(t, b, 1), openTestConn(t, b, 1)
		stalled.leaveUnread(1, 100)
		var ticket Ticket
		for range 5 {
			ticket = slow.MarkQueued(slow.from)
		}
		must.NoError(t, idle.Write(idle.from, func() error { return nil }))
		time.Sleep(StallTimeout - time.Second/2)
		must.Equal(t, "closed before the limit", stalled.disconnected.Load(), false)
		for range 5 {
			slow.MarkSent(ticket)
			time.Sleep(StallTimeout / 2)
		}
		closed := []bool{stalled.disconnected.Load(), slow.disconnected.Load(), idle.disconnected.Load()}
		must.Equal(t, "which of the stalled, slow and idle connections are closed", closed, []bool{true, false, false})
	})
}

func TestStalledConnectionsAreClosedEarlyUnderContention(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTestBacklog()
		elsewhere := openTestConn(t, b, 2)
		elsewhere.leaveUnread(1, mebibyte)
		for range 3 {
			openTestConn(t, b, 1).leaveUnread(8, mebibyte)
		}
		reader, began := openTestConn(t, b, 1), time.Now()
		must.Do(reader.Reserve(t.Context(), reader.from, mebibyte))(t).Release()
		must.Equal(t, "the wait for buffer space", time.Since(began), contendedStallTimeout)
		synctest.Wait()
		must.Equal(t, "a connection at another address is closed", elsewhere.disconnected.Load(), false)

		time.Sleep(StallTimeout)
		synctest.Wait()
		must.Equal(t, "the number of address pools", len(b.addresses), 0)
		must.Equal(t, "whether all buffer space is free", b.total.bytes.TryAcquire(totalBytes), true)
	})
}

func TestOldUnreadReplyClosesConnectionDespiteProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTestBacklog()
		for range 3 {
			c := openTestConn(t, b, 1)
			c.leaveUnread(8, mebibyte)
			go func() {
				for c.ctx.Err() == nil {
					c.MarkSent(c.MarkQueued(c.from))
					time.Sleep(contendedStallTimeout / 4)
				}
			}()
		}
		reader, began := openTestConn(t, b, 1), time.Now()
		must.Do(reader.Reserve(t.Context(), reader.from, mebibyte))(t).Release()
		must.Equal(t, "the wait for buffer space", time.Since(began), contendedMaxAge)
		t.Cleanup(func() { time.Sleep(time.Second) }) // Let the goroutines exit after the test's context ends.
	})
}

func TestBlockedCallsAreLimitedPerAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTestBacklog()
		first, second, player := openTestConn(t, b, 1), openTestConn(t, b, 1), openTestConn(t, b, 1)
		first.leaveUnread(MaxCallsPerConnection, mebibyte)
		second.leaveUnread(100, mebibyte)
		must.NoError(t, player.Write(player.from, func() error { return nil }))
		closed := []bool{first.disconnected.Load(), second.disconnected.Load(), player.disconnected.Load()}
		must.Equal(t, "which connections are closed", closed, []bool{false, true, false})
	})
}

func TestCallsAreRejectedOnceTooManyAreQueued(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := openTestConn(t, newTestBacklog(), 1)
		var rejected atomic.Int32
		for range 3000 {
			go func() {
				_, err := c.ReserveAhead(c.ctx, c.from, mebibyte)
				if limit, ok := errors.AsType[*Error](err); ok && !limit.IsQuota {
					rejected.Add(1)
				}
			}()
			synctest.Wait()
		}
		must.Equal(t, "rejected calls", rejected.Load(), 3000-16-ownBlockedCalls-2000)
	})
}
