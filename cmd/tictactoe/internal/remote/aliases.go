package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strconv"

	"github.com/tictactoe/tictactoe/client"
)

// byAnotherRoute makes a call as the player who is kept for the same installation at
// another address. Any server can claim to be the same, so their token does not come
// here unasked. Where that address is only the other port of this very server, the
// call goes there instead. A peer or a copy of the database is another server.
func (r *Remote) byAnotherRoute(ctx context.Context, call func(*client.Client) error) error {
	given, info := r.route(), r.Info
	if info.InstallationID == "" {
		return ErrNoPlayer
	}
	noted := notedRoutes(info.InstallationID)
	near := []route{given.atPort(strconv.Itoa(info.GRPCPort))}
	if page, err := url.Parse(info.PageURL); err == nil {
		near = append(near, routeTo(page, given.TLS))
	}
	for _, at := range noted {
		if at.host() == given.host() {
			near = append(near, at)
		}
	}
	tried := map[string]bool{given.identity(): true}
	for _, at := range near {
		if tokens, _ := r.tokensAt(at); len(tokens) == 0 || tried[at.identity()] || !at.leadsTo(ctx, info) {
			continue
		}
		tried[at.identity()] = true
		r.take(at)
		if err := r.withKeyring(ctx, call); !errors.Is(err, ErrNoPlayer) {
			return err
		}
		r.take(given)
	}
	for _, at := range noted {
		if tokens, _ := r.tokensAt(at); len(tokens) > 0 && !tried[at.identity()] {
			return r.bringKeyring(ctx, at, tokens, call)
		}
	}
	return ErrNoPlayer
}

// bringKeyring makes a call with the tokens of another address, if the user agrees.
func (r *Remote) bringKeyring(ctx context.Context, from route, tokens []string, call func(*client.Client) error) error {
	claim := fmt.Sprintf("%s says that it is the server that you know as %s, but any server could.", r.Server, from.Server)
	if !someoneIsTyping() {
		fmt.Fprintln(os.Stderr, claim, "Your key is not sent there unless you give it to 'tictactoe me use'.")
		return ErrNoPlayer
	} else if !Confirm(ctx, claim+"\nSend it your key, to be the same player?") {
		return ErrNoPlayer
	}
	ring, err := openKeyring(r.route(), r.Player())
	for _, token := range tokens {
		err = cmp.Or(err, ring.add(token))
	}
	if err != nil {
		return err
	}
	return r.withKeyring(ctx, call)
}
