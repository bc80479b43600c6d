package runner

import (
	"crypto/sha256"
	"fmt"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/localbot"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// If this hash changes, runs saved by an earlier release cannot be resumed.
func TestTermsHashIsStable(t *testing.T) {
	r := &run{Config: Config{
		Contestants: []Contestant{
			{Name: "a", Spec: localbot.Spec{Command: []string{"./a"}}},
			{Name: "b", Spec: localbot.Spec{Level: bot.Hard}},
		},
		Rules:      match.Rules{Size: 15, WinLength: 5, Strict: true},
		Settings:   client.TournamentSettings{GamesPerPairing: 2, Openings: [][]engine.Cell{{{Row: 7, Col: 8}}}},
		BotOptions: localbot.Options{MoveTime: time.Second},
	}}
	const released = `{"names":["a","b"],"programs":["./a","hard"],` +
		`"rules":{"size":15,"win_length":5,"move_timeout_ns":0,"strict":true},"games":2,` +
		`"openings":[[{"Row":7,"Col":8}]],"move_time_ns":1000000000}`
	must.Equal(t, "the hash", r.terms().hash(), fmt.Sprintf("%x", sha256.Sum256([]byte(released))))
}
