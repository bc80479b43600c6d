package play_test

import (
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/book"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
)

func TestRematchChangesOnlyFairOpeningEverySecondGame(t *testing.T) {
	for _, fair := range []bool{false, true} {
		rules := match.Rules{Size: 15, WinLength: 5, FairOpening: fair}
		from := record.FromOpening(rules, book.Choose(rules.Board()))
		from.X, from.O = play.Players(0, engine.X)
		var game play.Game
		game, err := play.NewOffline(from)
		var before play.Position
		for n := 1; n <= 6 && err == nil; n++ {
			ended, _ := game.Resign(t.Context(), play.Position{})
			changed := !slices.Equal(ended.Moves, before.Moves)
			if n > 1 && (changed != (fair && n%2 == 1) || ended.X != before.O) {
				t.Errorf("game %d (fair = %t): got X %v and opening %v after opening %v, want X %v and changed = %t",
					n, fair, ended.X, ended.Moves, before.Moves, before.O, fair && n%2 == 1)
			}
			before = ended
			game, err = game.Rematch(t.Context(), play.Position{})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}
