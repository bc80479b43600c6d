package clientbot

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestDefaultNames(t *testing.T) {
	for commands, want := range map[string]string{
		"node bot.ts":                                  "bot",
		"python3 -u minimax.py weights.bin":            "minimax",
		"go run ./examples/go, examples/python/run.sh": "go, python",
		"go run .": "client",
		"tictactoe bot --computer easy --move-time 0.5s":          "tictactoe",
		"python3 alice/bot.py, python3 ../bob/src/main.py":        "alice, bob",
		"class/alice/hw/player, class/bob/hw/player, ./cy/search": "alice, bob, search",
		"./player, old/player":                                    "player, old",
		"class/alice/bot --depth 1, class/alice/bot --depth 2":    "alice, alice",
		"class/\x1b/bot":               "class",
		"./" + strings.Repeat("é", 40): strings.Repeat("é", 32),
	} {
		var programs []*Program
		for command := range strings.SplitSeq(commands, ",") {
			programs = append(programs, &Program{Command: strings.Fields(command)})
		}
		must.Equal(t, "the names of "+commands, strings.Join(DefaultNames(programs), ", "), want)
	}
}
