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

// newComputerGame starts a game in which the computer moves first.
func (s *server) newComputerGame(by *match.Player, level bot.Level, size int) match.ID {
	setup := match.Setup{
		Rules: match.Rules{Size: size, WinLength: 3, MoveTimeout: time.Hour},
		Seats: match.Seats{X: match.Computer(level), O: by},
	}
	game, err := s.Referee.Create(s.Context(), match.NewID(), setup, store.Write{})
	s.ok(err)
	return game.ID
}

// thinkingTime advances the time by ten seconds, and returns how long the computer took to make its first move.
func (s *server) thinkingTime(id match.ID) time.Duration {
	game := s.after(10*time.Second, id)
	if game.MoveCount != 1 {
		s.Fatalf("the computer has not moved: %+v", game)
	}
	return game.Updated.Sub(game.Created)
}

func TestManyHardGamesCauseLittleDelay(t *testing.T) {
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
				s.newComputerGame(&match.Player{ID: fmt.Sprint("abusive", i%opponents)}, bot.Hard, 15)
			}
			easy, hard := s.newComputerGame(px, bot.Easy, 3), s.newComputerGame(po, bot.Hard, 9)
			if took := s.thinkingTime(easy); took != 0 {
				t.Errorf("with %d other players: the easy move took %v, want 0s", opponents, took)
			}
			if took := s.thinkingTime(hard); took > 1200*time.Millisecond {
				t.Errorf("with %d other players: the hard move took %v, want at most 1.2s", opponents, took)
			}
			if opponents == 1 && allowed < 200*time.Millisecond {
				t.Errorf("with one other player: got %v to think, want at least 200ms", allowed)
			}
		})
	}
}

func TestGameContinuesAfterSearchPanics(t *testing.T) {
	t.Parallel()
	withDatabase(t, false, func(db *database) {
		db.search = func(bot.Player, context.Context, *engine.Game) (engine.Cell, error) { panic("a fault") }
		s := db.newServer()
		id := s.newComputerGame(po, bot.Hard, 15)
		s.thinkingTime(id)
		s.do(id, moveNumber(2))
		if game := s.after(pollDelay, id); game.MoveCount != 3 {
			t.Errorf("got %+v, want 3 moves", game)
		}
	})
}

func TestComputerResumesAfterRestart(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		// Create the game on a core that is not running, to simulate a server that crashed during the search.
		setup := match.Setup{Rules: rules(time.Second), Seats: match.Seats{X: match.Computer(bot.Hard), O: po}}
		crashed := s.newCore()
		defer crashed.Close()
		game, err := crashed.Referee.Create(s.Context(), match.NewID(), setup, store.Write{})
		s.ok(err)
		s.restartAfter(time.Minute)
		if game := s.after(pollDelay, game.ID); game.Turn() != engine.O {
			s.Errorf("the computer has not moved: %+v", game)
		}
	})
}
