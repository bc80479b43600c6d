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

var fullLadder = flag.Bool("ladder", false, "play 100 games on each rung, with the usual time to think")

// playOut returns the winner of a game in which one player has a given side.
func playOut(t *testing.T, rules engine.Rules, player bot.Player, side engine.Mark, opponent bot.Player) engine.Mark {
	players := map[engine.Mark]bot.Player{side: player, side.Opponent(): opponent}
	g := played(t, rules, "")
	for g.Status() == engine.InProgress {
		advance(t, players[g.Turn()], g)
	}
	return g.Status().Winner()
}

// A score counts one player's games.
type score struct{ won, drawn, lost int }

// playRung plays a level against a weaker one, from each side in turn.
func playRung(t *testing.T, rules engine.Rules, upper, lower bot.Level, games int) (s score) {
	for i := range games {
		side := engine.X + engine.Mark(i%2)
		strong, weak := hurried(upper, uint64(i)), hurried(lower, uint64(i))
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
				if s := playRung(t, rules, upper, upper-1, games); s.won <= s.lost || rules == gomoku && s.won < games*9/10 {
					t.Errorf("%+v in %d games is too few wins", s, games)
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
		if s := playRung(t, gomoku, bot.Expert, bot.Hard, 100); s.won < 75 {
			t.Error("that is too few wins")
		}
	})
	t.Run("5x5 against hard", func(t *testing.T) {
		t.Parallel()
		if s := playRung(t, engine.Rules{Size: 5, WinLength: 4}, bot.Expert, bot.Hard, 100); s.lost > 0 {
			t.Error("perfect play loses none")
		}
	})
}

// The search stops once it has found a win, so this takes none of the hour that it allows.
func TestExpertWinsFourInARowOnSixBySixAsX(t *testing.T) {
	for seed := range uint64(12) {
		expert := hurried(bot.Expert, seed)
		expert.ThinkTime = time.Hour
		opponent := hurried(bot.Easy+bot.Level(seed%4), seed)
		if winner := playOut(t, engine.Rules{Size: 6, WinLength: 4}, expert, engine.X, opponent); winner != engine.X {
			t.Errorf("against %v, seed %d was won by %v", opponent.Level, seed, winner)
		}
	}
}
