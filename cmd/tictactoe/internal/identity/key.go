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

// A key's link is the page's URL with the key in its fragment, which a browser does not send.
const keyFragment = "#key="

var (
	tokenPattern = regexp.MustCompile(`ttt_[A-Z2-7]+`)
	keyLink      = regexp.MustCompile(`(https?://[^\s#]+)` + keyFragment)
)

// ContainsKey reports whether some text has a player key in it, and so must not be quoted in a message.
func ContainsKey(text string) bool { return tokenPattern.MatchString(text) }

// tokenIn returns the token in a key or its link, however that was pasted.
func tokenIn(key string) string { return cmp.Or(tokenPattern.FindString(key), bareToken(key)) }

// KeyLink returns the link that signs a browser in with a token, or "" if the server has no page.
func (u *User) KeyLink(token string) string {
	if page := cmp.Or(u.Dialer.Route.Page, u.Dialer.Info.PageURL); page != "" {
		return page + keyFragment + token
	}
	return ""
}

// UseKey saves a key as the user's, and returns its player. If the key is a link, the dialer switches to that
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

// locateKey returns the token in a key. If the key is a link, the dialer follows it.
func (u *User) locateKey(ctx context.Context, key string) (token string, _ error) {
	token = tokenPattern.FindString(key)
	if token == "" { // The text is not quoted, because it may be most of a key.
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

// saveUnder lets --name select a token's player by another name, unless that name selects a player already.
func (u *User) saveUnder(name, token string) error {
	ring, err := u.openKeyring(u.Dialer.Route, name)
	if err != nil {
		return err
	}
	return ring.add(token)
}
