package identity

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
)

// A player key link is the web page's URL with the token in the fragment, which browsers do not send to the server.
const keyFragment = "#key="

var (
	tokenPattern = regexp.MustCompile(`ttt_[A-Z2-7]+`)
	keyLink      = regexp.MustCompile(`(https?://[^\s#]+)` + keyFragment)
)

// ContainsKey reports whether text contains a player key. Such text must not be quoted in a message.
func ContainsKey(text string) bool { return tokenPattern.MatchString(text) }

// tokenIn extracts the token from a pasted player key or player key link.
func tokenIn(key string) string { return cmp.Or(tokenPattern.FindString(key), bareToken(key)) }

// KeyLink returns the link that signs a browser in with a token, or "" if the server has no web page.
func (u *User) KeyLink(token string) string {
	if page := cmp.Or(u.Dialer.Route.Page, u.Dialer.Info.PageURL); page != "" {
		return page + keyFragment + token
	}
	return ""
}

// UseKey saves a player key for the user, and returns its player. If key is a link, the dialer switches to that link's
// server. If the user already has another player there, nothing is saved unless confirm returns nil.
func (u *User) UseKey(
	ctx context.Context, key string, confirm func(former, next client.Player) error,
) (client.Player, error) {
	token, err := u.locateKey(ctx, key)
	if err != nil {
		return client.Player{}, err
	}
	former, err := u.SignIn(ctx)
	if err != nil && !errors.Is(err, ErrNoPlayer) {
		return client.Player{}, err
	}
	next, err := u.signInWith(ctx, token)
	if errors.Is(err, client.ErrInvalidToken) {
		return client.Player{}, fmt.Errorf(
			"the server at %s does not recognize this player key: "+
				"it is incomplete, has been replaced, or belongs to another server",
			u.Dialer.Route.Address)
	} else if err != nil {
		return client.Player{}, err
	}
	var formerToken string
	if former != nil {
		formerToken = former.Client.Token()
		if formerToken == token {
			return next.Player, nil
		}
		if former.Player.ID != next.Player.ID {
			if err := confirm(former.Player, next.Player); err != nil {
				return client.Player{}, err
			}
		}
	}
	ring, err := u.openKeyring(u.Dialer.Route, u.PlayerName())
	if err != nil {
		return client.Player{}, err
	}
	if err := ring.prefer(token, formerToken); err != nil {
		return client.Player{}, err
	}
	u.saveRoute()
	return next.Player, u.saveUnder(next.Player.Name, token)
}

// locateKey extracts the token from a player key. If key is a link, the dialer follows it.
func (u *User) locateKey(ctx context.Context, key string) (token string, _ error) {
	token = tokenPattern.FindString(key)
	if token == "" { // Do not quote the text: it might be most of a player key.
		return "", usage.Errorf(
			"that is not a player key: use the text that begins with ttt_, or the link that contains it")
	}
	link := keyLink.FindStringSubmatch(key)
	if link == nil {
		return token, nil
	}
	page, err := url.Parse(link[1])
	if err != nil {
		return "", usage.Errorf("the player key link is malformed: %w", err)
	}
	return token, u.Dialer.FollowLink(ctx, page)
}

// saveUnder saves a token under a name, so that --name selects its player. If the name already selects a player, that
// player keeps priority.
func (u *User) saveUnder(name, token string) error {
	ring, err := u.openKeyring(u.Dialer.Route, name)
	if err != nil {
		return err
	}
	u.saveName(name)
	return ring.add(token)
}
