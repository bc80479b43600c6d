package e2e

import (
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestARevokedKeyEndsABotInsteadOfSigningItUpAgain(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	organizer, ctx := s.player("organizer"), wait.Context(t)
	for _, revoke := range [][]string{{"me", "delete", "--yes"}, {"me", "replace-key"}} {
		a := s.user()
		created := must.Do(organizer.CreateTournament(ctx, "test", client.TournamentSettings{}, []string{"ada", "bo"}))(t)
		b := a.start("bot", "--tournament", created.ID, "--code", created.Roster[0].EntryCode,
			"--name", "ada", "--computer", "easy")
		b.expect("You are entered")
		entered := must.Do(organizer.Tournament(ctx, created.ID))(t).Roster[0].PlayerID

		key := submatch(t, `(ttt_\w+)`, a.run(0, "me", "key", "--name", "ada"))
		s.user().run(0, append(revoke, "--token", key)...)
		wantIn(t, b.wait(1), "your player key was revoked")
		holder := must.Do(organizer.Tournament(ctx, created.ID))(t).Roster[0].PlayerID
		if holder != "" && holder != entered {
			t.Errorf("after %v, the new player %s has taken the entry", revoke, holder)
		}
	}
}

func TestTheEnvironmentGivesNoConsent(t *testing.T) {
	t.Parallel()
	a := newServer(t).user()
	a.run(0, "me", "rename", "ada")
	a.env = append(a.env, "TICTACTOE_YES=yes")
	deletion := a.start("me", "delete")
	deletion.expect(`\[y/N\]`)
	deletion.send("n")
	deletion.wait(1)
	wantIn(t, a.run(0, "me"), "You are ada")
}
