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

// announce tells the server that a player's game has reached a version, whether or not it has.
func (s *server) announce(id match.ID, version int, p *match.Player) {
	s.Bus.Publish(cluster.Change{Topic: cluster.Games, Head: store.Head{ID: id, Version: version}, Players: [2]string{p.ID}})
}

// hears checks all the news that there is after some time.
func (l listener) hears(after time.Duration, want string) {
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
		word := map[feed.Kind]string{feed.Turn: "turn", feed.Outcome: "outcome", feed.CaughtUp: "caught up", feed.Idle: "idle"}[news.Kind]
		if news.Game != nil {
			word += fmt.Sprint(" after ", news.Game.MoveCount)
		}
		got = append(got, word)
	}
	if strings.Join(got, ", ") != want {
		l.Errorf("got %q, want %q", got, want)
	}
}

func TestAFeedOutlastsLostHintsAndLostHistory(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		x := a.listen(px)
		x.hears(0, "caught up, idle")
		id := b.newGame(time.Hour, 0)
		x.hears(0, "turn after 0")
		x.hears(time.Minute, "")

		a.deaf.Store(true)
		b.do(id, moveNumber(1))
		b.do(id, moveNumber(2))
		other := b.newGame(time.Hour, 4)
		x.hears(5*time.Second, "turn after 2, turn after 4")
		a.do(id, moveNumber(3))
		x.hears(5*time.Second, "")
		a.exec(`DELETE FROM events WHERE game = 1 AND version > 3`)
		x.hears(5*time.Second, "turn after 2")

		b.do(id, match.Resign{By: po})
		a.exec(`DELETE FROM games WHERE public_id = '` + string(other) + `'`)
		x.hears(5*time.Second, "outcome after 2, idle")
	})
}

func TestAFeedTellsOfEachEndOnce(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		x := a.listen(px)
		x.hears(0, "caught up, idle")
		id := b.newGame(time.Hour, 2)
		b.do(id, match.Resign{By: po})
		x.hears(0, "outcome after 2, idle")
		a.announce(id, 4, px)
		x.hears(time.Minute, "")
		_, err := b.Lobby.Rematch(b.Context(), po, id)
		b.ok(err)
		x.hears(time.Minute, "")
	})
}

func TestAFeedEndsIfItsServerIsCutOffOrItGoesUnread(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, _ *server) {
		unread := a.listen(px)
		unread.hears(0, "caught up, idle")
		for range 10_001 {
			a.announce(match.NewID(), 1, px)
		}
		if _, err := unread.feed.Next(a.Context()); !errors.Is(err, feed.ErrBehind) {
			t.Errorf("the unread feed gave %v", err)
		}

		cutOff := a.listen(po)
		cutOff.hears(0, "caught up, idle")
		a.intercept(func(func()) error { return errDisk })
		time.Sleep(1100 * time.Millisecond)
		if _, err := cutOff.feed.Next(a.Context()); !errors.Is(err, store.ErrUnavailable) {
			t.Errorf("the feed that is cut off gave %v", err)
		}
	})
}

func TestAFeedLearnsOfAWriteWhoseReplyWasLost(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		x := s.listen(px)
		x.hears(100*time.Millisecond, "caught up, idle")
		s.intercept(func(commit func()) error {
			s.around.Store(nil)
			commit()
			return errDisk
		})
		if _, err := s.create(px, match.Seats{X: px, O: po}); !errors.Is(err, errDisk) {
			t.Fatalf("creating the game: %v", err)
		}
		x.hears(time.Second, "turn after 0")
	})
}

func TestAFeedHearsAtOnceThatAnotherServerHasEndedItsTournament(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		id := a.newTournament(2)
		bot := b.listen(entrant(0))
		bot.hears(0, "caught up")
		a.ok(a.Director.Do(a.Context(), id, tournament.Cancel{By: px}))
		bot.hears(0, "idle")
	})
}
