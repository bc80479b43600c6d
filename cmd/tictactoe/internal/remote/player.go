package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/user"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/names"
)

// These say why there is nobody to act as.
var (
	ErrNoPlayer = errors.New("no player is kept for this server")
	errKeyEnded = fmt.Errorf("%w: it no longer knows your key, which was replaced on another device, deleted, or lost with its data", ErrNoPlayer)
)

var errKeyRevoked = errors.New("your player key was revoked while this command was running: " +
	"the player was deleted or removed, or the key was replaced on another device")

// AsPlayer makes a call as r's player, signing them up first if there is none.
func (r *Remote) AsPlayer(ctx context.Context, call func(*client.Client) error) error {
	knownErr := r.AsKnownPlayer(ctx, call)
	if !errors.Is(knownErr, ErrNoPlayer) {
		return knownErr
	}
	ring, err := openKeyring(r.route(), r.Player())
	if err != nil {
		return err
	}
	if err := r.AsAnyone(func(*client.Client) error { return r.signUp(ctx) }); err != nil {
		return err
	}
	if err := ring.add(r.client.Token()); err != nil {
		return err
	}
	if errors.Is(knownErr, errKeyEnded) {
		fmt.Fprintln(os.Stderr, "The server no longer knows your key, so you are signed up afresh. If you have a newer one, give it to 'tictactoe me use'.")
	}
	return r.withKeyring(ctx, call) // Another process may have signed up too, and both go on as the first.
}

// AsSeatedPlayer makes a call about a game of r's player. It signs nobody up, as they could hold no seat.
func (r *Remote) AsSeatedPlayer(ctx context.Context, call func(*client.Client) error) error {
	err := r.AsKnownPlayer(ctx, call)
	if errors.Is(err, ErrNoPlayer) {
		return r.WrongPlayer(fmt.Errorf("you are not playing in this game: %w", err))
	}
	return err
}

// AsReader makes a call as r's player if there is one, and otherwise without a token.
func (r *Remote) AsReader(ctx context.Context, call func(*client.Client) error) error {
	if err := r.AsKnownPlayer(ctx, call); !errors.Is(err, ErrNoPlayer) {
		return err
	}
	return r.AsAnyone(call)
}

// AsKnownPlayer makes a call as r's player, or returns ErrNoPlayer.
func (r *Remote) AsKnownPlayer(ctx context.Context, call func(*client.Client) error) error {
	if err := r.learnInfo(ctx); err != nil {
		return err
	}
	if r.Token != "" {
		err := r.withToken(ctx, tokenIn(r.Token), call)
		if errors.Is(err, client.ErrInvalidToken) {
			return fmt.Errorf("the server at %s does not know the key given with --token", r.Server)
		}
		return err
	}
	knownErr := r.withKeyring(ctx, call)
	if !errors.Is(knownErr, ErrNoPlayer) {
		return knownErr
	}
	if err := r.byAnotherRoute(ctx, call); !errors.Is(err, ErrNoPlayer) {
		return err
	}
	return knownErr
}

func (r *Remote) learnInfo(ctx context.Context) error {
	return r.AsAnyone(func(c *client.Client) (err error) {
		r.Info, err = c.ServerInfo(ctx)
		return err
	})
}

// withKeyring makes a call with the first token kept for r's route that the server accepts. The player is
// chosen before the call, which is made only once, so that a command cannot go on as someone else.
func (r *Remote) withKeyring(ctx context.Context, call func(*client.Client) error) error {
	tokens, err := r.tokensAt(r.route())
	if err != nil {
		return err
	} else if len(tokens) == 0 {
		return ErrNoPlayer
	}
	noteRoute(r.Info.InstallationID, r.route())
	for _, token := range tokens {
		if err := r.withToken(ctx, token, call); !errors.Is(err, client.ErrInvalidToken) {
			return err
		}
	}
	return errKeyEnded
}

// withToken makes a call with a token. It returns client.ErrInvalidToken only if the call was not made.
func (r *Remote) withToken(ctx context.Context, token string, call func(*client.Client) error) error {
	return r.With(token, func(c *client.Client) error {
		if _, err := c.Player(ctx); err != nil {
			return err
		}
		err := call(c)
		if errors.Is(err, client.ErrInvalidToken) {
			return errKeyRevoked
		}
		return err
	})
}

func (r *Remote) tokensAt(at route) ([]string, error) {
	ring, err := openKeyring(at, r.Player())
	if err != nil {
		return nil, err
	}
	return ring.tokens()
}

// Player returns the name to play under.
func (r *Remote) Player() string {
	if r.Name != "" {
		return r.Name
	}
	account := cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"))
	u, err := user.Current()
	if account == "" && err == nil {
		account = u.Username[strings.LastIndex(u.Username, `\`)+1:]
	}
	return fmt.Sprintf("%.32s", names.Normalize(cmp.Or(strings.ToValidUTF8(account, "?"), "player")))
}

// signUp creates r's player. If the server is private and someone is at the
// terminal, it asks them for the code.
func (r *Remote) signUp(ctx context.Context) error {
	for {
		slow := time.AfterFunc(2*time.Second, func() {
			fmt.Fprintln(os.Stderr, "Still signing up: the server is slow, or limits how fast your address may sign up.")
		})
		_, err := r.client.SignUp(ctx, names.Normalize(r.Player()))
		slow.Stop()
		if errors.Is(err, client.ErrInvalidField) {
			return UsageError{fmt.Errorf("--name: %w", err)}
		} else if !errors.Is(err, client.ErrInvalidSignupCode) || !someoneIsTyping() {
			return err
		}
		prompt := "This server is private. Its signup code: "
		if r.SignupCode != "" {
			prompt = "That is not the signup code. Try again: "
		}
		if r.SignupCode = askSecret(prompt); r.SignupCode == "" {
			return err
		}
		if err := r.dial(""); err != nil {
			return err
		}
	}
}
