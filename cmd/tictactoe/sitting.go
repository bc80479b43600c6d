package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/invite"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/table"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

// program returns what to type on this machine to run this program.
func program() string {
	self, _ := os.Stat(os.Args[0])
	if path, err := exec.LookPath("tictactoe"); err == nil {
		if installed, _ := os.Stat(path); self == nil || os.SameFile(self, installed) {
			return "tictactoe"
		}
	}
	if strings.Contains(os.Args[0], "go-build") && filepath.IsAbs(os.Args[0]) { // gone when "go run" ends
		return "tictactoe"
	}
	return os.Args[0]
}

// takeSeat gets a seat by a call, and plays from it. Returning says that an
// unfilled game is one that the player had made before.
func (r *remote) takeSeat(ctx context.Context, d *display, returning bool, call func(*client.Client) (client.Seat, error)) error {
	var seat client.Seat
	err := r.asPlayer(ctx, func(c *client.Client) (err error) {
		seat, err = call(c)
		return err
	})
	if err != nil {
		return err
	}
	s := table.Sitting{
		Table:  table.Online{Client: r.client, ID: seat.Game.ID, Side: seat.Mark},
		Link:   &r.link,
		Resume: func(id string) string { return r.commandHere(id, r.name) },
	}
	if seat.Game.Waiting() {
		if returning {
			s.Invitation = []string{fmt.Sprintf("You already hold %v in this game, as %s.", seat.Mark, r.player())}
		}
		info, err := r.client.ServerInfo(ctx)
		if err != nil {
			return err
		}
		for _, line := range r.invitation(seat.Game.ID, info) {
			s.Invitation = append(s.Invitation, words.Clean(line))
		}
	}
	if err = d.sit(ctx, s); errors.Is(err, client.ErrInvalidToken) {
		return errors.New("the server came back without this game: its data was wiped or replaced")
	}
	return err
}

// invitation says how to take the empty seat of a game.
func (r *remote) invitation(id string, info client.ServerInfo) []string {
	address, link := r.server, ""
	if invite.IsLocal(address) {
		address = info.NetworkAddress
	}
	page, err := url.Parse(info.PageURL)
	if err == nil && page.Host != "" {
		link = info.PageURL + id
	}
	var lines []string
	switch {
	case address != "":
		lines = []string{"Your opponent joins with:", "  " + joinCommandLine("tictactoe", address, id, r.tls.args(false))}
	case link != "" && !invite.IsLocal(page.Hostname()):
		lines = []string{"Your opponent joins with:", "  " + invite.Command("tictactoe", "join", link)}
	}
	reachable := lines != nil
	if reachable && r.tls.ca != "" {
		lines = append(lines, "They need your certificate authority's file too, given with --ca.")
	}
	lines = append(lines, "To take the other seat in another terminal on this machine:", "  "+r.secondSeatCommand(id))
	if link != "" && invite.IsLocal(page.Hostname()) {
		lines = append(lines, "In a browser on this machine:", "  "+link)
	} else if link != "" {
		lines = append(lines, "In a browser:", "  "+link)
	}
	if !reachable {
		flags := "--listen " + r.server[strings.LastIndex(r.server, ":"):]
		if link != "" {
			flags += " --http :" + page.Port()
		}
		lines = append(lines, "Other machines can join once the server runs with "+flags)
	}
	return lines
}

// secondSeatCommand returns how this account can be its own opponent.
func (r *remote) secondSeatCommand(id string) string {
	name := "guest"
	if r.player() == name {
		name += "2"
	}
	return r.commandHere(id, name)
}

// commandHere returns how to join a game from this machine, under a name if any.
func (r *remote) commandHere(id, name string) string {
	flags := r.tls.args(true)
	if name != "" {
		flags = append(flags, "--name", name)
	}
	return joinCommandLine(program(), r.server, id, flags)
}

func joinCommandLine(program, server, id string, flags []string) string {
	return invite.Command(append([]string{program, "join", invite.Invite{Server: server, ID: id}.String()}, flags...)...)
}
