package remote

import (
	"net/url"
	"strings"

	"github.com/tictactoe/tictactoe/client"
)

// Invitation says how to take the empty seat of a game.
func (r *Remote) Invitation(id string, info client.ServerInfo) []string {
	address := r.Server
	if r.tunnel != nil {
		address = ""
		info.PageURL = r.place()
	} else if IsLocal(address) {
		address = info.NetworkAddress
	}
	var link string
	page, err := url.Parse(info.PageURL)
	if err == nil && page.Host != "" {
		link = info.PageURL + id
	}
	var lines []string
	switch {
	case address != "":
		join := append([]string{"tictactoe", "join", invite{Server: address, ID: id}.String()}, r.TLS.args(false)...)
		lines = []string{"Your opponent joins with:", "  " + shellLine(join...)}
	case link != "" && !IsLocal(page.Hostname()):
		lines = []string{"Your opponent joins with:", "  " + shellLine("tictactoe", "join", link)}
	}
	reachable := lines != nil
	if reachable && r.TLS.CA != "" {
		lines = append(lines, "They need your certificate authority's file too, given with --ca.")
	}
	lines = append(lines, "To take the other seat in another terminal on this machine:", "  "+r.SecondSeatCommand(id))
	if link != "" && IsLocal(page.Hostname()) {
		lines = append(lines, "In a browser on this machine:", "  "+link)
	} else if link != "" {
		lines = append(lines, "In a browser:", "  "+link)
	}
	if !reachable {
		flags := "--listen " + r.Server[strings.LastIndex(r.Server, ":"):]
		if link != "" {
			flags += " --http :" + page.Port()
		}
		lines = append(lines, "Other machines can join once the server runs with "+flags)
	}
	return lines
}

// SecondSeatCommand returns how this account can be its own opponent.
func (r *Remote) SecondSeatCommand(id string) string {
	if r.Player() == "guest" {
		return r.joinHere(id, "guest2")
	}
	return r.joinHere(id, "guest")
}

// ResumeCommand returns how the player comes back to a game.
func (r *Remote) ResumeCommand(id string) string { return r.joinHere(id, r.Name) }

// joinHere returns how to join a game from this machine, under a name if any.
func (r *Remote) joinHere(id, name string) string {
	args := append([]string{"join", r.place() + id}, r.TLS.args(true)...)
	if name != "" {
		args = append(args, "--name", name)
	}
	return Command(args...)
}
