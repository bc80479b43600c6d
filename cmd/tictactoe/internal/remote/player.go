package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/user"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/tictactoe/tictactoe/client"
)

// AsPlayer makes a call as r's player, signing them up first if the server
// knows none of their tokens.
func (r *Remote) AsPlayer(ctx context.Context, call func(*client.Client) error) error {
	if err := r.dial(""); err != nil {
		return err
	}
	ring, err := openKeyring(r.Server, r.subPath(), r.Player())
	if err != nil {
		return err
	}
	var refused []string
	for signedUp := false; ; signedUp = true {
		tokens, err := ring.tokens()
		if err != nil {
			return err
		}
		for _, token := range tokens {
			if slices.Contains(refused, token) {
				continue
			}
			if err := r.dial(token); err != nil {
				return err
			}
			if err := call(r.client); !errors.Is(err, client.ErrInvalidToken) {
				return r.advise(err)
			}
			refused = append(refused, token)
		}
		if signedUp {
			return errors.New("the server refuses the token that it has just given")
		}
		if err := r.signUp(ctx); err != nil {
			return r.advise(err)
		}
		if err := ring.add(r.client.Token()); err != nil {
			return err
		}
	}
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
	return fmt.Sprintf("%.32s", cmp.Or(account, "player"))
}

// signUp creates r's player. If the server is private and someone is at the
// terminal, it asks them for the code.
func (r *Remote) signUp(ctx context.Context) error {
	for {
		_, err := r.client.SignUp(ctx, r.Player())
		if !errors.Is(err, client.ErrInvalidSignupCode) || !term.IsTerminal(int(os.Stdin.Fd())) {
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

// askSecret reads a line without showing it. Ctrl-C gives an empty one.
func askSecret(prompt string) string {
	fd := int(os.Stdin.Fd())
	before, err := term.MakeRaw(fd)
	if err != nil {
		return ""
	}
	defer func() { _ = term.Restore(fd, before) }()
	line, _ := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, os.Stderr}, "").ReadPassword(prompt)
	return strings.TrimSpace(line)
}
