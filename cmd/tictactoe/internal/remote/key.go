package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"

	"github.com/tictactoe/tictactoe/client"
)

// A key is what people call a token. Its link is the page's address and this, where
// a browser does not send it.
const keyFragment = "#key="

var (
	tokenPattern = regexp.MustCompile(`ttt_[A-Z2-7]+`)
	keyLink      = regexp.MustCompile(`(https?://[^\s#]+)` + keyFragment)
)

// tokenIn returns the token in a key or its link, however that was pasted.
func tokenIn(key string) string { return cmp.Or(tokenPattern.FindString(key), bareToken(key)) }

// KeyLink returns the link that makes a browser a token's player, or "" if there is no page.
func (r *Remote) KeyLink(token string) string {
	if page := cmp.Or(r.page, r.Info.PageURL); page != "" {
		return page + keyFragment + token
	}
	return ""
}

// ServerFlags returns the flags with which a command reaches the server. If it is to
// run on another machine, they give the address for that.
func (r *Remote) ServerFlags(elsewhere bool) string {
	address := cmp.Or(r.page, r.Server)
	if elsewhere && IsLocal(address) {
		address = cmp.Or(r.Info.NetworkAddress, address)
	}
	return shellLine(append([]string{"--server", address}, r.TLS.args(!elsewhere)...)...)
}

// UseKey makes the owner of a key r's player, and returns them. The server of a key's
// link takes the place of r's. If r has another player, that needs mayReplace to return nil.
func (r *Remote) UseKey(ctx context.Context, key string, mayReplace func(former, next client.Player) error) (next client.Player, err error) {
	token := tokenPattern.FindString(key)
	if token == "" { // It is not quoted, as it may be most of one.
		return next, UsageError{errors.New("that is not a key: give the text that begins with ttt_, or the link that holds it")}
	}
	if link := keyLink.FindStringSubmatch(key); link != nil {
		page, err := url.Parse(link[1])
		if err != nil {
			return next, UsageError{fmt.Errorf("the key's link is malformed: %w", err)}
		}
		if err := r.followLink(ctx, pageAt(page)); err != nil {
			return next, err
		}
	}
	var former client.Player
	err = r.AsKnownPlayer(ctx, func(c *client.Client) (err error) {
		former, err = c.Player(ctx)
		return err
	})
	var formerToken string
	if err == nil {
		formerToken = r.client.Token()
	} else if !errors.Is(err, ErrNoPlayer) {
		return next, err
	}
	err = r.With(token, func(c *client.Client) (err error) {
		next, err = c.Player(ctx)
		return err
	})
	switch {
	case errors.Is(err, client.ErrInvalidToken):
		return next, fmt.Errorf("the server at %s does not know this key: it is another server's, or cut short, or has been replaced", r.Server)
	case err != nil || token == formerToken:
		return next, err
	case former.ID != "" && former.ID != next.ID:
		if err := mayReplace(former, next); err != nil {
			return next, err
		}
	}
	ring, err := openKeyring(r.route(), r.Player())
	if err != nil {
		return next, err
	}
	if err := ring.prefer(token, formerToken); err != nil {
		return next, err
	}
	noteRoute(r.Info.InstallationID, r.route())
	return next, r.keepUnder(next.Name, token)
}

// keepUnder makes a name another way to choose a token's player, unless it has one.
func (r *Remote) keepUnder(name, token string) error {
	ring, err := openKeyring(r.route(), name)
	if err != nil {
		return err
	}
	return ring.add(token)
}

// Rename renames the player of a client. Whatever chose them before still does.
func (r *Remote) Rename(ctx context.Context, c *client.Client, name string) (client.Player, error) {
	p, err := c.RenamePlayer(ctx, name)
	if err != nil || r.Token != "" {
		return p, err
	}
	return p, r.keepUnder(p.Name, c.Token())
}

// ReplaceKey replaces the token of a client. It has the new one shown before the old
// ends, as with --token nothing else keeps it.
func (r *Remote) ReplaceKey(ctx context.Context, c *client.Client, show func(token string) error) error {
	old := c.Token()
	err := c.ReplaceToken(ctx, func(token string) error {
		if err := r.substitute(old, old, token); err != nil {
			return err
		}
		return show(token)
	})
	if err != nil {
		return err
	}
	return r.substitute(old)
}

// Delete deletes the player of a client, and forgets their token.
func (r *Remote) Delete(ctx context.Context, c *client.Client) error {
	if err := c.DeletePlayer(ctx); err != nil {
		return err
	}
	return r.substitute(c.Token())
}

func (r *Remote) substitute(token string, with ...string) error {
	if r.Token != "" {
		return nil
	}
	return substituteEverywhere(token, with...)
}
