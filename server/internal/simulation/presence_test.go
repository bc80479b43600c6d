package simulation

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/presence"
)

const someGame match.ID = "game"

// An onlooker follows the presence in someGame.
type onlooker struct {
	*testing.T
	*presence.Follower
	there presence.Presence
}

func (s *server) lookOn(seats match.Seats) *onlooker {
	o := &onlooker{T: s.T, Follower: s.Presence.Follow(someGame)}
	o.Seat(s.Context(), seats)
	return o
}

// sees checks who is there after some time, as far as the follower has been told.
func (o *onlooker) sees(after time.Duration, x, second bool) {
	o.Helper()
	time.Sleep(after)
	synctest.Wait()
	select {
	case <-o.Changed():
		o.there, _ = o.Take()
	default:
	}
	if o.there != (presence.Presence{X: x, O: second}) {
		o.Errorf("the presence is %+v", o.there)
	}
}

func TestWhoIsThere(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		o := s.lookOn(match.Seats{X: px, O: match.Computer(bot.Easy)})
		s.Presence.Touch(px.ID, "another game")
		o.sees(0, false, true)
		s.Presence.Touch(px.ID, someGame)
		o.sees(0, true, true)
		o.sees(4900*time.Millisecond, true, true)
		o.sees(600*time.Millisecond, false, true)

		leave, leaveAgain := s.Presence.Stay(px.ID, someGame), s.Presence.Stay(px.ID, someGame)
		leave()
		o.sees(time.Minute, true, true)
		leaveAgain()
		o.sees(5500*time.Millisecond, false, true)
	})
}

func TestPresenceCrossesServersAndDiesWithOne(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		leave := a.Presence.Stay(px.ID, someGame)
		time.Sleep(time.Second)
		o := b.lookOn(match.Seats{X: px, O: po})
		o.sees(0, true, false)
		a.Presence.Stay(po.ID, someGame)
		o.sees(time.Second, true, true)
		leave()
		o.sees(6500*time.Millisecond, false, true)

		a.leases.Clear() // Its connection was cut, which nobody must mistake for the player's leaving.
		for range 120 {
			o.sees(100*time.Millisecond, false, true)
		}
		a.exec(`DELETE FROM ephemeral`) // A failover has lost the records, and ended the leases.
		a.leases.Clear()
		o.sees(2*time.Second, false, true)
		must.Equal(t, "the records after the failover", b.count(`SELECT count(*) FROM ephemeral`), 1)
		a.die()
		o.sees(5500*time.Millisecond, false, false)
		time.Sleep(10 * time.Second)
		if left := b.count(`SELECT count(*) FROM ephemeral`); left != 0 {
			t.Errorf("%d records are left", left)
		}
	})
}

func TestIdlePlayersCostNoWrites(t *testing.T) {
	t.Parallel()
	withDatabase(t, true, func(db *database) {
		s := db.newServer()
		writesInAMinute := func() int64 {
			time.Sleep(10 * time.Second)
			synctest.Wait()
			before := db.writes.Load()
			time.Sleep(time.Minute)
			synctest.Wait()
			return db.writes.Load() - before
		}
		empty := writesInAMinute()
		for range 1000 {
			s.Presence.Stay(string(match.NewID()), someGame)
		}
		if more := writesInAMinute() - empty; more != 0 {
			t.Errorf("a thousand idle players cost %d writes a minute", more)
		}
	})
}
