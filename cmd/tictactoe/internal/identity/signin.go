package identity

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/internal/names"
)

// ErrNoPlayer means that the user has no saved token that the server accepts.
var ErrNoPlayer = errors.New("you have no saved player key for this server")

// keyRejectedError means that the user has a saved token, but the server rejects it. It wraps ErrNoPlayer.
type keyRejectedError struct{}

func (keyRejectedError) Error() string {
	return "the server no longer recognizes your player key: " +
		"the key was replaced on another device, the player was deleted, or the server's data was lost"
}

func (keyRejectedError) Unwrap() error { return ErrNoPlayer }

// SignIn connects as the user's player, or returns ErrNoPlayer. It verifies the token with the server, so the player
// is known before the command does anything. If the token is revoked later, calls fail with client.ErrInvalidToken.
// The session does not try another token or sign up a new player.
func (u *User) SignIn(ctx context.Context) (*Session, error) {
	if err := u.Dialer.FetchInfo(ctx); err != nil {
		return nil, err
	}
	if u.Token != "" {
		session, err := u.signInWith(ctx, tokenIn(u.Token))
		if errors.Is(err, client.ErrInvalidToken) {
			return nil, fmt.Errorf(
				"the server at %s does not recognize the player key in --token", u.Dialer.Route.Address)
		}
		return session, err
	}
	session, keyringErr := u.signInFromKeyring(ctx)
	if !errors.Is(keyringErr, ErrNoPlayer) {
		return session, keyringErr
	}
	if session, err := u.signInByAnotherRoute(ctx); !errors.Is(err, ErrNoPlayer) {
		return session, err
	}
	return nil, keyringErr
}

// SignInOrSignUp is like SignIn, but if the user has no player, it creates one and saves the token.
func (u *User) SignInOrSignUp(ctx context.Context) (*Session, error) {
	session, signInErr := u.SignIn(ctx)
	if !errors.Is(signInErr, ErrNoPlayer) {
		return session, signInErr
	}
	ring, err := u.openKeyring(u.Dialer.Route, u.PlayerName())
	if err != nil {
		return nil, err
	}
	token, err := u.signUp(ctx)
	if err != nil {
		return nil, err
	}
	if err := ring.add(token); err != nil {
		return nil, err
	}
	if errors.Is(signInErr, keyRejectedError{}) {
		fmt.Fprintln(u.Streams.Err, "The server no longer recognizes your player key, "+
			"so you have been signed up as a new player. If you have a newer key, pass it to 'tictactoe me use'.")
	}
	// Another process might have signed up at the same time. Both then use the token that was saved first.
	return u.signInFromKeyring(ctx)
}

// signInFromKeyring tries the tokens that are saved for this server, in order. It signs in with the first one that the
// server accepts.
func (u *User) signInFromKeyring(ctx context.Context) (*Session, error) {
	tokens, err := u.savedTokens(u.Dialer.Route)
	if err != nil {
		return nil, err
	} else if len(tokens) == 0 {
		return nil, ErrNoPlayer
	}
	u.saveRoute()
	u.saveName(u.PlayerName())
	for _, token := range tokens {
		if session, err := u.signInWith(ctx, token); !errors.Is(err, client.ErrInvalidToken) {
			return session, err
		}
	}
	return nil, keyRejectedError{}
}

func (u *User) signInWith(ctx context.Context, token string) (*Session, error) {
	c, err := u.Dialer.Dial(ctx, token)
	if err != nil {
		return nil, err
	}
	player, err := c.Player(ctx)
	if err != nil {
		return nil, err
	}
	return &Session{Client: c, Player: player, user: u}, nil
}

// signUp creates a player, and returns their token. If the server is private and the input is a terminal,
// it asks for the signup code.
func (u *User) signUp(ctx context.Context) (token string, _ error) {
	for {
		c, err := u.Dialer.Dial(ctx, "")
		if err != nil {
			return "", err
		}
		slow := time.AfterFunc(2*time.Second, func() {
			fmt.Fprintln(u.Streams.Err, "Still signing up: the server is slow, or is rate-limiting your address.")
		})
		_, err = c.SignUp(ctx, names.Normalize(u.PlayerName()))
		slow.Stop()
		if errors.Is(err, client.ErrInvalidField) {
			return "", usage.Errorf("--name: %w", err)
		} else if !errors.Is(err, client.ErrInvalidSignupCode) || !stdio.IsTerminal(u.Streams.In) {
			return c.Token(), err
		}
		prompt := "This server is private. Enter its signup code: "
		if u.Dialer.SignupCode != "" {
			prompt = "Incorrect signup code. Try again: "
		}
		if u.Dialer.SignupCode = u.Streams.AskSecret(prompt); u.Dialer.SignupCode == "" {
			return "", err
		}
	}
}
