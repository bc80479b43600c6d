package identity

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
)

// signInByAnotherRoute looks for a token that is saved for the same installation under another address. Any server can
// claim to be that installation, so the token is never sent to the current address without the user's confirmation.
//
// No confirmation is needed if the saved address is another port of the same server: the dialer then switches to the
// saved address, where the token belongs. A second server that uses the same database, or a copy of it, does not count
// as the same server.
func (u *User) signInByAnotherRoute(ctx context.Context) (*Session, error) {
	given, info := u.Dialer.Route, u.Dialer.Info
	saved := u.savedRoutes()
	tried := map[string]bool{scopeOf(given): true}
	for _, route := range routesOnSameHost(given, info, saved) {
		if tokens, _ := u.savedTokens(route); len(tokens) == 0 || tried[scopeOf(route)] || !route.LeadsTo(ctx, info) {
			continue
		}
		tried[scopeOf(route)] = true
		u.Dialer.Route = route
		if session, err := u.signInFromKeyring(ctx); !errors.Is(err, ErrNoPlayer) {
			return session, err
		}
		u.Dialer.Route = given
	}
	for _, route := range saved {
		if tokens, _ := u.savedTokens(route); len(tokens) > 0 && !tried[scopeOf(route)] {
			return u.offerToSend(ctx, route, tokens)
		}
	}
	return nil, ErrNoPlayer
}

// routesOnSameHost returns the routes that might be other ports of the server at the given route.
func routesOnSameHost(given dial.Route, info client.ServerInfo, saved []dial.Route) []dial.Route {
	routes := []dial.Route{given.AtPort(info.GRPCPort)}
	if page, err := url.Parse(info.PageURL); err == nil {
		routes = append(routes, dial.RouteTo(page, given.TLS))
	}
	for _, route := range saved {
		if hostOf(route) == hostOf(given) {
			routes = append(routes, route)
		}
	}
	return routes
}

// offerToSend signs in with the tokens that are saved for another address, if the user agrees.
func (u *User) offerToSend(ctx context.Context, from dial.Route, tokens []string) (*Session, error) {
	claim := fmt.Sprintf("%s claims to be the same server as %s, but this cannot be verified.",
		u.Dialer.Route.Address, from.Address)
	if !stdio.IsTerminal(u.Streams.In) {
		fmt.Fprintln(u.Streams.Err, claim,
			"Your player key was not sent to it. To send the key, use 'tictactoe me use'.")
		return nil, ErrNoPlayer
	}
	if !u.Streams.Confirm(ctx, claim+"\nSend your player key to it, to sign in as the same player?") {
		return nil, ErrNoPlayer
	}
	for _, token := range tokens {
		if err := u.saveUnder(u.PlayerName(), token); err != nil {
			return nil, err
		}
	}
	return u.signInFromKeyring(ctx)
}

// saveRoute records the dialer's route as a way to reach its installation. This is only a convenience, so errors are
// ignored.
func (u *User) saveRoute() {
	if dir, err := u.configDir("servers"); err == nil {
		line, _ := json.Marshal(u.Dialer.Route)
		_ = fileFor(dir, u.Dialer.Info.InstallationID).add(string(line))
	}
}

// savedRoutes returns the routes that saveRoute has recorded for the dialer's installation.
func (u *User) savedRoutes() (routes []dial.Route) {
	dir, _ := u.configDir("servers")
	lines, _ := fileFor(dir, u.Dialer.Info.InstallationID).read()
	for _, line := range lines {
		var route dial.Route
		if json.Unmarshal([]byte(line), &route) == nil {
			routes = append(routes, route)
		}
	}
	return routes
}
