package remote

import (
	"net/url"
	"slices"
	"strings"
)

// Invitation says how to take the empty seat of a game.
func (r *Remote) Invitation(id string) []string {
	address, info := r.Server, r.Info
	if r.page != "" {
		address = ""
		info.PageURL = r.page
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
	who := []string{"--name", "guest"}
	if r.Player() == "guest" {
		who[1] = "guest2"
	}
	if r.Token != "" {
		who = append(who, "--token", "") // It may have come from a variable.
	}
	return r.joinHere(id, who)
}

// ResumeCommand returns how the player comes back to a game.
func (r *Remote) ResumeCommand(id string) string {
	switch {
	case r.Token != "":
		return r.joinHere(id, []string{"--token", "YOUR_KEY"})
	case r.Name != "":
		return r.joinHere(id, []string{"--name", r.Name})
	default:
		return r.joinHere(id, nil)
	}
}

// Invite returns a game's invitation, by the way that the server was reached.
func (r *Remote) Invite(id string) string { return r.route().String() + id }

// joinHere returns how to join a game from this machine, with the flags that say as whom.
func (r *Remote) joinHere(id string, who []string) string {
	return Command(slices.Concat([]string{"join", r.Invite(id)}, r.TLS.args(true), who)...)
}
