package runner

import (
	"crypto/sha256"
	"fmt"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/localbot"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/openings"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

func TestOptionsAreTerms(t *testing.T) {
	hash := func(a, b localbot.Settings) string {
		r := &run{Config: Config{Contestants: []Contestant{
			{Name: "a", Spec: localbot.Spec{Settings: a}}, {Name: "b", Spec: localbot.Spec{Settings: b}},
		}, Openings: &openings.Source{}}}
		return r.terms().hash()
	}
	var none localbot.Settings
	depth, threads := gomocup.Info{Key: "max_depth", Value: "2"}, gomocup.Info{Key: "thread_num", Value: "2"}
	hashes := map[string]bool{hash(none, none): true}
	different := []localbot.Settings{
		{Dir: "x"}, {MoveTime: time.Second}, {Info: []gomocup.Info{depth}}, {Info: []gomocup.Info{threads}},
		{Info: []gomocup.Info{{Key: "max_depth", Value: "3"}}},
	}
	for _, settings := range different {
		hashes[hash(settings, none)], hashes[hash(none, settings)] = true, true
	}
	must.Equal(t, "the number of different hashes", len(hashes), 1+2*len(different))
	must.Equal(t, "the hash with another order and case",
		hash(localbot.Settings{Info: []gomocup.Info{threads, {Key: "MAX_DEPTH", Value: "2"}}}, none),
		hash(localbot.Settings{Info: []gomocup.Info{depth, threads}}, none))
}

// If this hash changes, runs saved by an earlier release cannot be resumed.
func TestTermsHashIsStable(t *testing.T) {
	r := &run{Config: Config{
		Contestants: []Contestant{
			{Name: "a", Spec: localbot.Spec{Command: []string{"./a"}}},
			{Name: "b", Spec: localbot.Spec{Level: bot.Hard}},
		},
		Settings:   tournament.Settings{Rules: match.Rules{Size: 15, WinLength: 5, Strict: true}, GamesPerPairing: 4},
		Openings:   &openings.Source{Kind: openings.File},
		BotOptions: localbot.Options{MoveTime: time.Second},
	}}
	const released = `{"names":["a","b"],"programs":["./a","hard"],` +
		`"rules":{"size":15,"win_length":5,"move_timeout_ns":0,"strict":true},"games":2,` +
		`"openings":[[{"Row":7,"Col":8}]],"move_time_ns":1000000000}`
	saved := tournament.Settings{GamesPerPairing: 2, Openings: [][]engine.Cell{{{Row: 7, Col: 8}}}}
	hashOf := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
	must.Equal(t, "the hash in format 2", r.terms().inFormat2(saved).hash(), hashOf(released))

	const current = `{"names":["a","b"],"programs":["./a","hard"],` +
		`"rules":{"size":15,"win_length":5,"move_timeout_ns":0,"strict":true},"games":0,` +
		`"move_time_ns":1000000000,"opening_kind":"file"}`
	must.Equal(t, "the hash", r.terms().hash(), hashOf(current))
}
