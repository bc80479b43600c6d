package simulation

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/presence"
)

// durableCommitsIn advances the time by d, and returns the number of commits that changed the database file.
func (db *database) durableCommitsIn(d time.Duration) (commits int) {
	conn := must.Do(db.store.Reader().DB.Conn(db.Context()))(db)
	defer conn.Close()
	dataVersion := func() (version int) {
		db.ok(conn.QueryRowContext(db.Context(), `PRAGMA data_version`).Scan(&version))
		return version
	}
	db.intercept(func(commit func()) error {
		before := dataVersion()
		commit()
		if dataVersion() != before {
			commits++
		}
		return nil
	})
	time.Sleep(d)
	synctest.Wait()
	db.commitHook.Store(nil)
	return commits
}

// extension advances the time by a second, and returns how much outages have extended a game's deadline.
func (s *server) extension(id match.ID) time.Duration {
	game := s.after(time.Second, id)
	return game.Deadline(s.Uptime.Known().Outages).Sub(game.Deadline(nil))
}

func TestIdleServerRarelyWritesUntilDeadlineIsNear(t *testing.T) {
	t.Parallel()
	for _, shared := range []bool{false, true} {
		withDatabase(t, shared, func(db *database) {
			s := db.newServer()
			if shared {
				db.newServer()
			}
			id := s.newGame(10*time.Minute+106*time.Second, 2)
			s.follow(id, 0)
			s.listen(px)
			s.Presence.Stay(px.ID, presence.Everywhere)
			s.findMatch(s.Context(), po, "", rules(time.Minute))
			time.Sleep(5100 * time.Millisecond) // This falls between two heartbeats.
			must.Equal(t, "the commits in 100 seconds", db.durableCommitsIn(100*time.Second), 2)
			time.Sleep(time.Second)
			must.Equal(t, "the commits in ten seconds near the deadline", db.durableCommitsIn(10*time.Second), 20)
			must.Equal(t, "the deadline extension", s.extension(id), 0)
		})
	}
}

func TestDowntimeIsOverestimatedOnlyWhenNoDeadlineIsNear(t *testing.T) {
	t.Parallel()
	const downtime = 3 * time.Second
	for timeout, overcount := range map[time.Duration]time.Duration{
		time.Hour:        time.Minute,
		10 * time.Minute: time.Second / 2,
	} {
		for _, idle := range []time.Duration{49900 * time.Millisecond, 70100 * time.Millisecond} {
			withServer(t, func(s *server) {
				id := s.newGame(timeout, 2)
				time.Sleep(idle)
				s.crashFor(downtime)
				if got := s.extension(id); got < downtime || got > downtime+overcount {
					t.Errorf("move timeout %v, idle for %v: got an extension of %v, want %v to %v",
						timeout, idle, got, downtime, downtime+overcount)
				}
			})
		}
	}
}

// Some faults are detected only by a write, so they might have begun at any time since the last write.
func TestOutageOfIdleServerBeginsAtLastWrite(t *testing.T) {
	t.Parallel()
	const idle, length = 30 * time.Second, 5 * time.Second
	for name, outage := range map[string]func(*server){
		"a stall": func(s *server) {
			s.holdLock(length)
			time.Sleep(length)
		},
		"failing commits": func(s *server) {
			s.intercept(func(func()) error { return errDisk })
			time.Sleep(length - time.Millisecond)
			s.commitHook.Store(nil)
		},
	} {
		withServer(t, func(s *server) {
			id := s.newGame(time.Hour, 2)
			s.after(idle, id)
			outage(s)
			must.Equal(t, "the deadline extension after "+name, s.extension(id), idle+length)
		})
	}
}

func TestDowntimeAfterCleanShutdownIsExact(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(time.Hour, 2)
		s.after(30*time.Second, id)
		s.stop()
		s.crashFor(5 * time.Second)
		must.Equal(t, "the deadline extension", s.extension(id), 5*time.Second)
	})
}

func TestStartingSecondServerWhileIdleDoesNotExtendDeadlines(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newGame(time.Hour, 2)
		b.crash()
		time.Sleep(40 * time.Second)
		b.start()
		must.Equal(t, "the deadline extension", b.extension(id), 0)
	})
}
