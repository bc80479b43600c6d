package main

import (
	"crypto/sha256"
	"fmt"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
)

// If this hash changed, no run that an earlier release has kept could be resumed.
func TestTheHashOfARunsTermsIsAsReleased(t *testing.T) {
	terms := runTerms{
		Names: []string{"a", "b"}, Programs: []string{"./a", "hard"}, Rules: match.Rules{Size: 15, WinLength: 5, Strict: true}, Games: 2,
		Openings: [][]engine.Cell{{{Row: 7, Col: 8}}}, MoveTime: time.Second,
	}
	const released = `{"names":["a","b"],"programs":["./a","hard"],"rules":{"size":15,"win_length":5,"move_timeout_ns":0,"strict":true},"games":2,` +
		`"openings":[[{"Row":7,"Col":8}]],"move_time_ns":1000000000}`
	if got, want := terms.hash(), fmt.Sprintf("%x", sha256.Sum256([]byte(released))); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
