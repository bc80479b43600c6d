//go:build !race

package bot_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

var fullLadder = flag.Bool("ladder", false, "play 100 games on each rung, with the usual time to think")

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	games := 20
	if *fullLadder {
		games = 100
	}
	for _, rules := range []engine.Rules{{Size: 3, WinLength: 3}, gomoku} {
		for upper := bot.Medium; upper <= bot.Hard; upper++ {
			t.Run(fmt.Sprintf("%dx%[1]d/%v against %v", rules.Size, upper, upper-1), func(t *testing.T) {
				t.Parallel()
				var won, lost int
				for i := range games {
					side := engine.X + engine.Mark(i%2)
					strong := hurried(upper, uint64(i))
					if *fullLadder {
						strong.ThinkTime = 0
					}
					players := map[engine.Mark]bot.Player{side: strong, side.Opponent(): hurried(upper-1, uint64(i))}
					g := played(t, rules, "")
					for g.Status() == engine.InProgress {
						advance(t, players[g.Turn()], g)
					}
					if winner := g.Status().Winner(); winner == side {
						won++
					} else if winner != engine.None {
						lost++
					}
				}
				t.Logf("won %d, drew %d, lost %d", won, games-won-lost, lost)
				if won <= lost || rules == gomoku && won < games*9/10 {
					t.Error("that is too few wins")
				}
			})
		}
	}
}
