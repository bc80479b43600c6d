package identity

import (
	"context"

	"github.com/tictactoe/tictactoe/client"
)

// A Session is a connection as one player. It lasts until the dialer is closed or dials again.
type Session struct {
	Client *client.Client
	// Player is the player's id and name at the time of sign-in.
	Player client.Player

	user *User
}

// Rename renames the player. Afterward, --name selects them by the new name as well as by the old one.
func (s *Session) Rename(ctx context.Context, name string) (client.Player, error) {
	renamed, err := s.Client.RenamePlayer(ctx, name)
	if err != nil || s.user.Token != "" {
		return renamed, err
	}
	return renamed, s.user.saveUnder(renamed.Name, s.Client.Token())
}

// ReplaceKey gives the player a new token. It calls show with the new token before the old one is revoked. With --token
// nothing is saved, so a user who had not seen the new token would be locked out.
func (s *Session) ReplaceKey(ctx context.Context, show func(token string) error) error {
	old := s.Client.Token()
	err := s.Client.ReplaceToken(ctx, func(token string) error {
		if err := s.replaceSaved(old, old, token); err != nil {
			return err
		}
		return show(token)
	})
	if err != nil {
		return err
	}
	return s.replaceSaved(old)
}

// Delete deletes the player and their saved token.
func (s *Session) Delete(ctx context.Context) error {
	if err := s.Client.DeletePlayer(ctx); err != nil {
		return err
	}
	return s.replaceSaved(s.Client.Token())
}

// replaceSaved replaces token with zero or more other tokens in every keyring, because a player can be saved under
// several names and addresses.
func (s *Session) replaceSaved(token string, with ...string) error {
	if s.user.Token != "" {
		return nil
	}
	rings, err := s.user.allKeyrings()
	if err != nil {
		return err
	}
	for _, ring := range rings {
		if err := ring.replace(token, with...); err != nil {
			return err
		}
	}
	return nil
}
