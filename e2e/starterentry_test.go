//go:build linux

package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestStarterBotsReportWhatBecameOfTheirEntry(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	for _, language := range starterLanguages {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			s, a := newServer(t), newBuilder(t)
			command := starterBotCommand(a, language)
			organizer, ctx := s.player("organizer"), wait.Context(t)
			settings := client.TournamentSettings{Rules: client.Rules{Size: 1}, ManualRounds: true}
			names := []string{"bo", "cy", "di", "ed"}
			created := must.Do(organizer.CreateTournament(ctx, "class", settings, names))(t)
			link := fmt.Sprintf("http://%s/%s", s.http, created.ID)
			start := func(args ...string) *process {
				return a.startProgram(a.home, command[0], slices.Concat(command[1:], args)...)
			}
			join := func(entry int) *process {
				bot := start("--tournament", link+"#code="+created.Roster[entry].EntryCode)
				bot.expect("playing until")
				return bot
			}

			moved := join(0)
			must.Do(s.player("phone").JoinTournament(ctx, created.ID, created.Roster[0].EntryCode))(t)
			wantIn(t, moved.wait(1), "your entry code was used elsewhere")

			leaving, removed, staying := join(0), join(1), join(2)
			// The last two entrants meet in a later round, so the tournament continues without the first two.
			must.Do(s.player("ed").JoinTournament(ctx, created.ID, created.Roster[3].EntryCode))(t)
			roster := must.Do(organizer.StartTournament(ctx, created.ID, 1))(t).Roster
			files := must.Do(filepath.Glob(filepath.Join(a.home, "*"+roster[0].EntryCode+"*.token")))(t)
			s.user().run(0, "tournament", "leave", link, "--token", a.read(filepath.Base(files[0])))
			wantIn(t, leaving.wait(1), "you have left this tournament")
			again := start("--tournament", link, "--code", roster[0].EntryCode).wait(1)
			wantIn(t, again, "you have left this tournament")
			must.Equal(t, "whether the bot began to play", strings.Contains(again, "playing until"), false)

			must.Do(organizer.RemoveEntrant(ctx, created.ID, roster[1].PlayerID))(t)
			wantIn(t, removed.wait(1), "the organizer has removed you")
			must.Do(organizer.FinishTournament(ctx, created.ID))(t)
			wantIn(t, staying.wait(0), "done: there are no more games to play")
		})
	}
}
