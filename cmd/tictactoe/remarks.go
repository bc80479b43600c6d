package main

import (
	"fmt"
	"slices"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
)

// faults are the ways to lose that say more of a program's health than of its strength.
var faults = map[match.Reason]string{
	match.Timeout: "on time", match.IllegalMove: "by an illegal move",
	match.ProgramFailed: "by crashing or not answering in time", match.Resignation: "by resigning",
}

// remarksOn returns what a table of some games would hide: losses by fault, and repeats.
func remarksOn(games []record.Game) (remarks []string) {
	type fault struct{ name, how string }
	losses := map[fault]int{}
	played := map[string]bool{}
	repeats := 0
	for _, g := range games {
		if how := faults[g.Result.Reason]; how != "" {
			loser := map[engine.Mark]string{engine.X: g.O.Name, engine.O: g.X.Name}[g.Result.Outcome.Winner()]
			losses[fault{loser, how}]++
			continue
		}
		course := fmt.Sprint(g.X.ID, g.O.ID, g.Cells(len(g.Moves)))
		if played[course] {
			repeats++
		}
		played[course] = true
	}
	for f, n := range losses {
		remarks = append(remarks, fmt.Sprintf("%s lost %s %s.", words.Clean(f.name), words.Count(n, "game"), f.how))
	}
	slices.Sort(remarks)
	if repeats > 0 {
		remarks = append(remarks, fmt.Sprintf("%d of the %d games repeated an earlier one move for move, so the margins are too narrow: give more --openings.", repeats, len(games)))
	}
	return remarks
}
