package simulation

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/referee"
)

func (s *server) signUp(name string) (*match.Player, string) {
	s.Helper()
	p, token, err := s.players.Create(name)
	s.ok(err)
	return p, token
}

func (s *server) create(by *match.Player, seats match.Seats) (*match.Snapshot, error) {
	return s.lobby.Create(s.Context(), by, "", match.Setup{Rules: rules(time.Hour), Seats: seats})
}

// wantErased wants a name to be in no row.
func (db *database) wantErased(name string) {
	db.Helper()
	var rows int
	db.ok(db.store.Reader().DB.QueryRow(`SELECT (SELECT count(*) FROM events WHERE instr(detail, ?1))
		+ (SELECT count(*) FROM claims WHERE instr(value, ?1) OR kind = 'erasure')`, name).Scan(&rows))
	if rows > 0 {
		db.Errorf("%d rows hold the name, or an erasure", rows)
	}
}

func TestAnotherServerEndsATokenWithinFiveSeconds(t *testing.T) {
	t.Parallel()
	for begun := time.Duration(0); begun < 5*time.Second; begun += 300 * time.Millisecond {
		withTwoServers(t, func(a, b *server) {
			_, old := b.signUp("ada")
			next, err := a.players.ReplaceToken(a.Context(), old)
			a.ok(err)
			_, err = a.players.Authenticate(a.Context(), next, false)
			a.ok(err)

			time.Sleep(begun)
			call, end := context.WithCancelCause(b.Context())
			if _, err := b.players.Bind(call, old, end); err != nil {
				end(err)
			}
			time.Sleep(5*time.Second - begun)
			if cause := context.Cause(call); !errors.Is(cause, players.ErrInvalidToken) {
				b.Errorf("a call that began %v after its token had ended: %v", begun, cause)
			}
		})
	}
}

func TestADeletionWhoseReplyIsLostStillEndsCalls(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		_, token := s.signUp("ada")
		call, end := context.WithCancelCause(s.Context())
		_, err := s.players.Bind(call, token, end)
		s.ok(err)
		s.intercept(func(commit func()) error {
			commit()
			return errDisk
		})
		if err := s.players.DeleteByToken(s.Context(), token); !errors.Is(err, errDisk) {
			s.Fatal(err)
		}
		s.around.Store(nil)
		time.Sleep(5 * time.Second)
		if _, err := s.players.Authenticate(s.Context(), token, true); err == nil || call.Err() == nil {
			s.Errorf("the token gives %v, and its call %v", err, call.Err())
		}
	})
}

func TestAServerThatHasNotHeardOfADeletionStoresNoName(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		gone, token := a.signUp("Zebedee")
		open, err := b.create(px, match.Seats{X: px})
		b.ok(err)
		played, err := b.create(gone, match.Seats{X: gone, O: po})
		b.ok(err)
		sought := b.seek(b.Context(), gone, "", rules(time.Minute))
		a.ok(a.players.DeleteByToken(a.Context(), token))
		time.Sleep(time.Second)

		if _, err := b.create(gone, match.Seats{O: gone}); !errors.Is(err, referee.ErrBarred) {
			b.Errorf("creating: %v", err)
		}
		b.wantRefusal(open.ID, match.Join{By: gone}, referee.ErrBarred)
		b.wantRefusal(played.ID, match.OfferRematch{By: gone, Next: match.NewID()}, referee.ErrBarred)
		first, second := a.seek(a.Context(), px, "", rules(time.Minute)), a.seek(a.Context(), po, "", rules(time.Minute))
		if (<-first).ID != (<-second).ID || len(sought) > 0 {
			a.Error("the deleted player was paired")
		}
		a.wantErased("Zebedee")
	})
}

func TestAnErasureOutlastsCrashesAndDamage(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		gone, token := s.signUp("Zebedee")
		var games []match.ID
		for range 300 {
			game, err := s.create(gone, match.Seats{X: po, O: gone})
			s.ok(err)
			games = append(games, game.ID)
		}
		s.exec(`UPDATE events SET detail = substr(detail, 1, length(detail) - 3) WHERE game = 1`)
		s.exec(`UPDATE events SET detail = json_set(detail, '$.setup.novelty', 9007199254740993) WHERE game = 2`)
		s.restartAfter(0)
		s.ok(s.players.DeleteByToken(s.Context(), token))
		for range 10 {
			commits := 0
			s.intercept(func(commit func()) error {
				commits++
				if commits > 3 {
					return errDisk
				}
				commit()
				return nil
			})
			time.Sleep(time.Second)
			s.around.Store(nil)
			s.restartAfter(0)
		}
		time.Sleep(time.Second)

		s.wantErased("Zebedee")
		for _, id := range games[2:] {
			if game := s.after(0, id); game.Result.Outcome != match.XWon || *game.Seats.O != (match.Player{ID: gone.ID}) || *game.Seats.X != *po {
				s.Fatalf("a game came to %+v", game)
			}
		}
		var kept bool
		s.ok(s.store.Reader().DB.QueryRow(`SELECT instr(detail, '"novelty":9007199254740993') > 0 FROM events WHERE game = 2`).Scan(&kept))
		if !kept {
			s.Error("what a newer release had stored is lost")
		}
	})
}
