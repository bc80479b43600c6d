//go:build !race

package bot_test

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

var fullLadder = flag.Bool("ladder", false, "play 100 games for each pair of levels, with the default think time")

// playOut plays a game in which player has the given side, and returns the winner.
func playOut(t *testing.T, rules engine.Rules, player bot.Player, side engine.Mark, opponent bot.Player) engine.Mark {
	players := map[engine.Mark]bot.Player{side: player, side.Opponent(): opponent}
	g := gameAfter(t, rules, "")
	for g.Status() == engine.InProgress {
		playMove(t, players[g.Turn()], g)
	}
	return g.Status().Winner()
}

// A score counts one player's wins, draws and losses.
type score struct{ won, drawn, lost int }

// playMatch plays a level against a weaker one, alternating sides, and returns the stronger level's score.
func playMatch(t *testing.T, rules engine.Rules, upper, lower bot.Level, games int) (s score) {
	for i := range games {
		side := engine.X + engine.Mark(i%2)
		strong, weak := fastPlayer(upper, uint64(i)), fastPlayer(lower, uint64(i))
		if *fullLadder {
			strong.ThinkTime, weak.ThinkTime = 0, 0
		}
		switch playOut(t, rules, strong, side, weak) {
		case side:
			s.won++
		case engine.None:
			s.drawn++
		default:
			s.lost++
		}
	}
	t.Logf("%+v", s)
	return s
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	games := 20
	if *fullLadder {
		games = 100
	}
	for _, rules := range []engine.Rules{{Size: 3, WinLength: 3}, gomoku} {
		for upper := bot.Medium; upper <= bot.Hard; upper++ {
			t.Run(fmt.Sprintf("%dx%[1]d/%v against %v", rules.Size, upper, upper-1), func(t *testing.T) {
				t.Parallel()
				s := playMatch(t, rules, upper, upper-1, games)
				if s.won <= s.lost || rules == gomoku && s.won < games*9/10 {
					t.Errorf("got %+v in %d games, want more wins than losses, and 90%% wins in gomoku", s, games)
				}
			})
		}
	}
}

func TestExpertOnTheLadder(t *testing.T) {
	if !*fullLadder {
		t.Skip("depends on the speed of the machine: run make ladder")
	}
	t.Run("15x15 against hard", func(t *testing.T) {
		t.Parallel()
		if s := playMatch(t, gomoku, bot.Expert, bot.Hard, 100); s.won < 75 {
			t.Errorf("got %d wins, want at least 75", s.won)
		}
	})
	t.Run("5x5 against hard", func(t *testing.T) {
		t.Parallel()
		if s := playMatch(t, engine.Rules{Size: 5, WinLength: 4}, bot.Expert, bot.Hard, 100); s.lost > 0 {
			t.Errorf("got %d losses, want 0", s.lost)
		}
	})
}

// The search stops when it finds a win, so this test is fast although the think time is an hour.
func TestExpertWinsFourInARowOnSixBySixAsX(t *testing.T) {
	for seed := range uint64(12) {
		expert := fastPlayer(bot.Expert, seed)
		expert.ThinkTime = time.Hour
		opponent := fastPlayer(bot.Easy+bot.Level(seed%4), seed)
		winner := playOut(t, engine.Rules{Size: 6, WinLength: 4}, expert, engine.X, opponent)
		if winner != engine.X {
			t.Errorf("against %v, seed %d: got winner %v, want X", opponent.Level, seed, winner)
		}
	}
}
