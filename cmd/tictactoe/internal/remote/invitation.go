package remote

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

// Invitation says how to take the empty seat of a game.
func (r *Remote) Invitation(id string) []string {
	address, link, page := r.addresses(id)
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

// addresses returns the HOST:PORT at which other machines reach the server, and the link to
// something on its page. Either may be empty.
func (r *Remote) addresses(id string) (address, link string, page *url.URL) {
	address, pageURL := r.Server, r.Info.PageURL
	if r.page != "" {
		address, pageURL = "", r.page
	} else if IsLocal(address) {
		address = r.Info.NetworkAddress
	}
	if page, err := url.Parse(pageURL); err == nil && page.Host != "" {
		return address, pageURL + id, page
	}
	return address, "", nil
}

// Share returns the best way to name a tournament to others, and whether it works on other machines.
func (r *Remote) Share(id string) (where string, reachable bool) {
	switch address, link, page := r.addresses(id); {
	case link != "" && !IsLocal(page.Hostname()):
		return link, true
	case address != "":
		return invite{Server: address, ID: id}.String(), true
	default:
		return cmp.Or(link, r.Invite(id)), false
	}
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
	return r.commandHere([]string{"join"}, id, who)
}

// ResumeCommand returns how the player comes back to a game.
func (r *Remote) ResumeCommand(id string) string { return r.OwnCommand(id, "join") }

// OwnCommand returns how the player gives a command about a game or a tournament.
func (r *Remote) OwnCommand(id string, command ...string) string {
	switch {
	case r.Token != "":
		return r.commandHere(command, id, []string{"--token", "YOUR_KEY"})
	case r.Name != "":
		return r.commandHere(command, id, []string{"--name", r.Name})
	default:
		return r.commandHere(command, id, nil)
	}
}

// Invite returns a game's invitation, by the way that the server was reached.
func (r *Remote) Invite(id string) string { return r.route().String() + id }

// commandHere returns how to give a command from this machine, with the flags that say as whom.
func (r *Remote) commandHere(command []string, id string, who []string) string {
	return Command(slices.Concat(command, []string{r.Invite(id)}, r.TLS.args(true), who)...)
}
