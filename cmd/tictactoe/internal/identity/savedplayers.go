package identity

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/internal/names"
)

// A SavedPlayer is a player whose key is saved on this machine.
type SavedPlayer struct {
	// Name is the value of --name that selects the player.
	Name string
	ID   string
}

// SavedPlayers returns the user's players on the server, as far as it can sign in as them. Call it after SignIn, which
// identifies the server. It never asks a question, and it leaves the user's own session open.
func (u *User) SavedPlayers(ctx context.Context) (players []SavedPlayer) {
	dir, _ := u.configDir("names")
	savedNames, _ := fileFor(dir, u.Dialer.Info.InstallationID).read()
	for _, name := range savedNames {
		other := &User{
			Name: name, Dialer: &dial.Dialer{Route: u.Dialer.Route},
			Streams: stdio.Streams{In: strings.NewReader(""), Out: io.Discard, Err: io.Discard},
		}
		session, err := other.SignIn(ctx)
		other.Dialer.Close()
		if err == nil && !slices.ContainsFunc(players, func(p SavedPlayer) bool { return p.ID == session.Player.ID }) {
			players = append(players, SavedPlayer{Name: name, ID: session.Player.ID})
		}
	}
	return players
}

// saveName records that a name selects a player on the dialer's installation, because a keyring's file does not reveal
// its name. This is only a convenience, so errors are ignored.
func (u *User) saveName(name string) {
	if dir, err := u.configDir("names"); err == nil {
		_ = fileFor(dir, u.Dialer.Info.InstallationID).add(names.Normalize(name))
	}
}
