package remote

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cmdline"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
)

// Invitation returns the lines that tell an opponent how to take the empty seat of a game. Each command and link in
// them shows the same coordinates as this command.
func (r *Remote) Invitation(game client.Game) []string {
	route, id := r.Dialer.Route, game.ID
	invite, link, page := r.publicAddresses(id)
	var lines []string
	switch {
	case invite != "":
		join := slices.Concat([]string{"tictactoe", "join", invite}, networkTLSFlags(route.TLS), r.notationFlags())
		lines = []string{"Your opponent joins with:", "  " + cmdline.Join(join...)}
	case link != "" && !dial.IsLocal(page.Hostname()):
		join := append([]string{"tictactoe", "join", link}, r.notationFlags()...)
		lines = []string{"Your opponent joins with:", "  " + cmdline.Join(join...)}
	}
	reachable := lines != nil
	if reachable && route.TLS.CA != "" {
		lines = append(lines, "They also need your CA certificate file, which they pass with --ca.")
	}
	lines = append(lines, "To take the other seat in another terminal on this machine:", "  "+r.SecondSeatCommand(id))
	if link != "" && dial.IsLocal(page.Hostname()) {
		lines = append(lines, "In a browser on this machine:", "  "+r.withNotation(link, game.Rules))
	} else if link != "" {
		lines = append(lines, "In a browser:", "  "+r.withNotation(link, game.Rules))
	}
	if !reachable {
		lines = append(lines, r.ListenAdvice())
	}
	return lines
}

// ListenAdvice says how to make a server that listens only on this machine reachable on the same ports from others.
func (r *Remote) ListenAdvice() string {
	advice := "To let other machines join, run the server with"
	if route := r.Dialer.Route; route.Page == "" { // A link does not reveal the gRPC port, and does not need it.
		advice += " --listen " + route.Address[strings.LastIndex(route.Address, ":"):]
	}
	if _, _, page := r.publicAddresses(""); page != nil {
		advice += " --http :" + dial.PortOf(page)
	}
	return advice
}

// ShareLink returns the best link or invitation for sharing a tournament, and reports whether it works on other
// machines.
func (r *Remote) ShareLink(id string) (where string, reachable bool) {
	switch invite, link, page := r.publicAddresses(id); {
	case link != "" && !dial.IsLocal(page.Hostname()):
		return link, true
	case invite != "":
		return invite, true
	default:
		return cmp.Or(link, r.Dialer.Route.Invite(id)), false
	}
}

// publicAddresses returns the HOST:PORT/ID by which other machines reach a game or a tournament, and its link on the
// server's web page. Either can be empty. page is the parsed URL of the web page, or nil if link is empty.
func (r *Remote) publicAddresses(id string) (invite, link string, page *url.URL) {
	route, info := r.Dialer.Route, r.Dialer.Info
	address, pageURL := route.Address, info.PageURL
	if route.Page != "" {
		address, pageURL = "", route.Page
	} else if dial.IsLocal(address) {
		address = info.NetworkAddress
	}
	if address != "" {
		invite = dial.Route{Address: address}.Invite(id)
	}
	if page, err := url.Parse(pageURL); err == nil && page.Host != "" {
		return invite, pageURL + id, page
	}
	return invite, "", nil
}
