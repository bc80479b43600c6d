package simulation

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// challenge starts a game in which the computer moves first.
func (s *server) challenge(by *match.Player, level bot.Level, size int) match.ID {
	setup := match.Setup{Rules: match.Rules{Size: size, WinLength: 3, MoveTimeout: time.Hour}, Seats: match.Seats{X: match.Computer(level), O: by}}
	game, err := s.Referee.Create(s.Context(), match.NewID(), setup, store.Write{})
	s.ok(err)
	return game.ID
}

// thinkingTime returns how long the computer took over its first move, once it has made it.
func (s *server) thinkingTime(id match.ID) time.Duration {
	game := s.after(10*time.Second, id)
	if game.MoveCount != 1 {
		s.Fatalf("the computer has not moved: %+v", game)
	}
	return game.Updated.Sub(game.Created)
}

func TestACrowdOfHardGamesDelaysLittle(t *testing.T) {
	t.Parallel()
	for _, opponents := range []int{1, 300} {
		withDatabase(t, false, func(db *database) {
			var allowed time.Duration
			db.search = func(p bot.Player, ctx context.Context, g *engine.Game) (engine.Cell, error) {
				if g.Rules().Size == 9 {
					allowed = p.ThinkTime
				}
				if p.Level == bot.Hard {
					time.Sleep(p.ThinkTime)
				}
				return bot.Player{Level: bot.Easy}.Move(ctx, g)
			}
			s := db.newServer()
			for i := range 300 {
				s.challenge(&match.Player{ID: fmt.Sprint("rude", i%opponents)}, bot.Hard, 15)
			}
			easy, hard := s.challenge(px, bot.Easy, 3), s.challenge(po, bot.Hard, 9)
			if s.thinkingTime(easy) != 0 || s.thinkingTime(hard) > 1200*time.Millisecond || opponents == 1 && allowed < 200*time.Millisecond {
				t.Errorf("behind the games of %d, an easy move took %v, and a hard one %v with %v to think", opponents, s.thinkingTime(easy), s.thinkingTime(hard), allowed)
			}
		})
	}
}

func TestAGameGoesOnAfterItsSearchPanics(t *testing.T) {
	t.Parallel()
	withDatabase(t, false, func(db *database) {
		db.search = func(bot.Player, context.Context, *engine.Game) (engine.Cell, error) { panic("a fault") }
		s := db.newServer()
		id := s.challenge(po, bot.Hard, 15)
		s.thinkingTime(id)
		s.do(id, moveNumber(2))
		if game := s.after(sweep, id); game.MoveCount != 3 {
			t.Errorf("the game came to %+v", game)
		}
	})
}
