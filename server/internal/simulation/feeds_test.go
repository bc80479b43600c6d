package simulation

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/feed"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// A listener reads a player's feed.
type listener struct {
	*testing.T
	feed *feed.Feed
}

func (s *server) listen(p *match.Player) listener {
	f, err := s.Feeds.Open(s.Context(), p)
	s.ok(err)
	s.Cleanup(f.Close)
	return listener{s.T, f}
}

// announce publishes a change which says that a player's game has reached a version, even if that is not true.
func (s *server) announce(id match.ID, version int, p *match.Player) {
	head := store.Head{ID: id, Version: version}
	s.Bus.Publish(cluster.Change{Topic: cluster.Games, Head: head, Players: [2]string{p.ID}})
}

// expect advances the time, reads everything that is pending in the feed, and compares a summary of it with want.
func (l listener) expect(after time.Duration, want string) {
	l.Helper()
	time.Sleep(after)
	synctest.Wait()
	var got []string
	for {
		news, err := l.feed.Next(l.Context())
		if err != nil {
			l.Fatal(err)
		} else if news.Kind == feed.Nothing {
			break
		}
		word := map[feed.Kind]string{
			feed.Turn: "turn", feed.Outcome: "outcome", feed.CaughtUp: "caught up", feed.Idle: "idle",
		}[news.Kind]
		if news.Game != nil {
			word += fmt.Sprint(" after ", news.Game.MoveCount)
		}
		got = append(got, word)
	}
	if strings.Join(got, ", ") != want {
		l.Errorf("got %q, want %q", got, want)
	}
}

func TestFeedRecoversFromLostHintsAndLostHistory(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		x := a.listen(px)
		x.expect(0, "caught up, idle")
		id := b.newGame(time.Hour, 0)
		x.expect(0, "turn after 0")
		x.expect(time.Minute, "")

		a.dropHints.Store(true)
		b.do(id, moveNumber(1))
		b.do(id, moveNumber(2))
		other := b.newGame(time.Hour, 4)
		x.expect(5*time.Second, "turn after 2, turn after 4")
		a.do(id, moveNumber(3))
		x.expect(5*time.Second, "")
		a.exec(`DELETE FROM events WHERE game = 1 AND version > 3`)
		x.expect(5*time.Second, "turn after 2")

		b.do(id, match.Resign{By: po})
		a.exec(`DELETE FROM games WHERE public_id = '` + string(other) + `'`)
		x.expect(5*time.Second, "outcome after 2, idle")
	})
}

func TestFeedReportsEachOutcomeOnce(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		x := a.listen(px)
		x.expect(0, "caught up, idle")
		id := b.newGame(time.Hour, 2)
		b.do(id, match.Resign{By: po})
		x.expect(0, "outcome after 2, idle")
		a.announce(id, 4, px)
		x.expect(time.Minute, "")
		var latest match.ID
		for range 3 {
			offer, err := b.Lobby.Rematch(b.Context(), po, id, latest)
			b.ok(err)
			latest = b.do(offer.ID, match.Resign{By: px}).ID
			x.expect(time.Minute, "")
		}
	})
}

func TestFeedEndsWhenUnreadOrServerIsDisconnected(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, _ *server) {
		unread := a.listen(px)
		unread.expect(0, "caught up, idle")
		for range 10_001 {
			a.announce(match.NewID(), 1, px)
		}
		if _, err := unread.feed.Next(a.Context()); !errors.Is(err, feed.ErrBehind) {
			t.Errorf("unread feed: got %v, want ErrBehind", err)
		}

		disconnected := a.listen(po)
		disconnected.expect(0, "caught up, idle")
		a.intercept(func(func()) error { return errDisk })
		time.Sleep(1100 * time.Millisecond)
		if _, err := disconnected.feed.Next(a.Context()); !errors.Is(err, store.ErrUnavailable) {
			t.Errorf("feed on a disconnected server: got %v, want ErrUnavailable", err)
		}
	})
}

func TestFeedReportsWriteWhoseReplyWasLost(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		x := s.listen(px)
		x.expect(100*time.Millisecond, "caught up, idle")
		s.intercept(func(commit func()) error {
			s.commitHook.Store(nil)
			commit()
			return errDisk
		})
		if _, err := s.create(px, match.Seats{X: px, O: po}); !errors.Is(err, errDisk) {
			t.Fatalf("creating the game: got %v, want %v", err, errDisk)
		}
		x.expect(time.Second, "turn after 0")
	})
}

func TestFeedIsNotifiedWhenAnotherServerEndsTournament(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newTournament(2)
		bot := b.listen(entrant(0))
		bot.expect(0, "caught up")
		a.ok(a.Director.Do(a.Context(), id, tournament.Cancel{By: px}))
		bot.expect(0, "idle")
	})
}
