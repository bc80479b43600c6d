package runner

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

const organizerName = "tournament run"

func (r *run) organizer() *client.Client { return r.clients[len(r.Contestants)] }

func (r *run) names() (names []string) {
	for _, contestant := range r.Contestants {
		names = append(names, contestant.Name)
	}
	return names
}

// signIn creates the clients. They use the keys of an earlier run if there are any, and otherwise sign up.
func (r *run) signIn(ctx context.Context, signupCode string) error {
	for i, name := range append(r.names(), organizerName) {
		config := client.Config{SignupCode: signupCode}
		if i < len(r.keys.Tokens) {
			config.Token = r.keys.Tokens[i]
		}
		c, err := client.New(r.server.Addr(), config)
		if err != nil {
			return err
		}
		r.clients = append(r.clients, c)
		if config.Token == "" {
			if _, err := c.SignUp(ctx, name); err != nil {
				return err
			}
			r.keys.Tokens = append(r.keys.Tokens, c.Token())
		}
	}
	return r.keys.save()
}

// enter creates the tournament, or extends the saved one, and joins every contestant to it. It skips the steps that an
// earlier run has done.
func (r *run) enter(ctx context.Context, saved *tournament.Summary) (err error) {
	var id match.ID
	if saved == nil {
		id, err = r.host.Create(ctx, r.organizer().Token(), r.setup())
	} else {
		id, err = saved.ID, r.host.Extend(ctx, saved.ID, r.Settings.GamesPerPairing)
	}
	if err != nil {
		return err
	}
	t, err := r.organizer().Tournament(ctx, string(id))
	if err != nil {
		return err
	}
	for i, entry := range t.Roster {
		if entry.PlayerID != "" {
			continue
		}
		if _, err := r.clients[i].JoinTournament(ctx, string(id), entry.EntryCode); err != nil {
			return err
		}
	}
	r.tournament, err = r.organizer().Tournament(ctx, t.ID)
	return err
}

func (r *run) setup() tournament.Setup {
	s := r.Settings
	// --concurrency is a limit on the run's server instead of a setting, so that it can be changed for a resumed run.
	s.Concurrency = tournament.MaxConcurrency
	if s.Rules.Clock.Enabled() {
		s.Rules.MoveTimeout = cmp.Or(s.Rules.MoveTimeout, match.DefaultMoveTimeout)
	} else {
		s.Rules.MoveTimeout = cmp.Or(s.Rules.MoveTimeout, match.PairedMoveTimeout)
	}
	setup := tournament.Setup{Name: strings.TrimSpace(fmt.Sprintf("%.64s", strings.Join(r.names(), ", "))), Settings: s}
	for _, name := range r.names() {
		setup.Roster = append(setup.Roster, tournament.RosterEntry{Name: name, Code: match.NewID()})
	}
	return setup
}
