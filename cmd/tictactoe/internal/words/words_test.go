package words

import (
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
)

func TestPlayerNameCannotImitateSpecialNames(t *testing.T) {
	for want, p := range map[string]client.Player{
		"[built-in] hard computer":   {ID: "c", Name: "hard computer", Computer: bot.Hard},
		"[nobody yet]":               {},
		"[deleted player]":           {ID: "1"},
		"hard computer":              {ID: "1", Name: "hard computer"},
		`"[built-in] hard computer"`: {ID: "1", Name: "[built-in] hard computer"},
		`"［nobody yet］"`:             {ID: "1", Name: "［nobody yet］"},
		"\"\u3164[deleted player]\"": {ID: "1", Name: "\u3164[deleted player]"},
		"名前":                         {ID: "1", Name: "名前"},
	} {
		if got := Player(p); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// A forced win is a game without an ID, but the names of its players can come from a server.
func TestComputerNameIsSanitizedInGameWithoutID(t *testing.T) {
	game := client.Game{X: client.Player{ID: "c", Name: "hard\x1b[2J", Computer: bot.Hard}}
	if got, want := Name(play.PositionFor(game, engine.None), engine.X), "hard?[2J"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
