package runner

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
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
func (r *run) signIn(ctx context.Context, keys *keyFile, signupCode string) error {
	for i, name := range append(r.names(), organizerName) {
		config := client.Config{SignupCode: signupCode}
		if i < len(keys.Tokens) {
			config.Token = keys.Tokens[i]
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
			keys.Tokens = append(keys.Tokens, c.Token())
		}
	}
	return keys.save()
}

// enter creates the tournament and joins every contestant to it. It skips the steps that an earlier run has done.
func (r *run) enter(ctx context.Context) (err error) {
	r.tournament, err = r.findOrCreateTournament(ctx)
	if errors.Is(err, client.ErrInvalidToken) {
		return fmt.Errorf("the player keys in %s%s do not belong to %[1]s: use another --db", r.DB, files.KeysSuffix)
	} else if err != nil {
		return err
	}
	for i, entry := range r.tournament.Roster {
		if entry.PlayerID != "" {
			continue
		}
		if _, err := r.clients[i].JoinTournament(ctx, r.tournament.ID, entry.EntryCode); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) findOrCreateTournament(ctx context.Context) (client.Tournament, error) {
	for earlier, err := range r.organizer().ListTournaments(ctx, client.TournamentFilter{Mine: true}) {
		if err != nil {
			return client.Tournament{}, err
		}
		return r.organizer().Tournament(ctx, earlier.ID)
	}
	title := fmt.Sprintf("%.64s", strings.Join(r.names(), ", "))
	return r.organizer().CreateTournament(ctx, title, r.Settings, r.names())
}
