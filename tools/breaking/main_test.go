package main

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestChangeIsAcceptedOnlyIfNewChangelogEntryNamesIt(t *testing.T) {
	for line, name := range map[string]string{
		"- ./client.(*Client).Move: changed from func(a.B) to func(a.B, ...c/d.E)": "client.Client.Move",
		"- ./client.Game.Over, method set of *Game: removed":                       "client.Game.Over",
		"- ./client.Rules.Size: removed":                                           "client.Rules.Size",
		"- ./engine/bot.Solve: removed":                                            "bot.Solve",
		"- ./gen/tictactoe/v1.TicTacToeClient.Move: removed":                       "v1.TicTacToeClient.Move",
		"- ./engine.Player.Name: added":                                            "engine.Player.Name",
		"- package example.com/m/engine/classic: removed":                          "example.com/m/engine/classic",
	} {
		entry := "- `" + name + "` has changed.\n"
		for _, tt := range []struct {
			description, before, after string
			wantProblems               int
		}{
			{"a new entry", "# Changelog\n", "# Changelog\n" + entry, 0},
			{"no entry", "", "# Changelog\n", 1},
			{"an entry of an earlier release", entry, "# Changelog\n" + entry, 1},
			{"a longer name", "", "- `" + name + "Later` has changed.\n", 1},
		} {
			problems := unnamedChanges(line+"\n", addedLines(tt.before, tt.after))
			if len(problems) != tt.wantProblems {
				t.Errorf("%q with %s: got %q, want %d problems", line, tt.description, problems, tt.wantProblems)
			}
		}
	}
}

func TestNewRPCIsNotABreakingChange(t *testing.T) {
	const report = "- ./gen/tictactoe/v1.TicTacToeClient.Undo: added\n" +
		"- ./gen/tictactoe/v1.TicTacToeServer.Undo: added\n\n"
	must.Equal(t, "the problems", unnamedChanges(report, ""), nil)
}
