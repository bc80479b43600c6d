package identity

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	"github.com/tictactoe/tictactoe/internal/names"
)

// maxTried is the maximum number of tokens that are tried when signing in. Only the last maxTried lines of a keyring's
// file are used, and they are tried from top to bottom.
const maxTried = 8

// A keyring holds the tokens for one name at one address. There can be several if the server's data has been wiped, or
// if the server alternates between databases. The first token that works identifies the player.
type keyring struct{ file listFile }

func (u *User) openKeyring(route dial.Route, name string) (keyring, error) {
	dir, err := u.configDir("tokens")
	if err != nil {
		return keyring{}, err
	}
	fileOf := func(name string) listFile { return fileFor(dir, scopeOf(route)+"\n"+strings.TrimSpace(name)) }
	k := keyring{fileOf(names.Normalize(name))}
	return k, wrapSaveError(k.adopt(fileOf(name), fileOf(norm.NFD.String(name))))
}

func (u *User) allKeyrings() (rings []keyring, _ error) {
	dir, err := u.configDir("tokens")
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		rings = append(rings, keyring{listFile(filepath.Join(dir, entry.Name()))})
	}
	return rings, wrapSaveError(err)
}

// savedTokens returns the tokens of the user's player at a route, in the order in which to try them.
func (u *User) savedTokens(route dial.Route) ([]string, error) {
	ring, err := u.openKeyring(route, u.PlayerName())
	if err != nil {
		return nil, err
	}
	return ring.tokens()
}

func (k keyring) tokens() (tokens []string, err error) {
	lines, err := k.file.read()
	if err != nil {
		return nil, fmt.Errorf("cannot read your player key: %w", err)
	}
	for _, line := range latest(lines, maxTried) {
		if token := bareToken(line); token != "" && !slices.Contains(tokens, token) {
			tokens = append(tokens, token)
		}
	}
	return tokens, nil
}

// add saves a token after the existing ones.
func (k keyring) add(token string) error { return wrapSaveError(k.file.add(token)) }

// prefer saves token so that it is tried first, and removes the token former. Of the existing lines, it keeps only the
// last maxTried-1.
func (k keyring) prefer(token, former string) error {
	err := k.file.edit(func(lines []string) []string {
		return append([]string{token}, latest(lines, maxTried-1)...)
	})
	if err != nil {
		return wrapSaveError(err)
	}
	return k.replace(former)
}

// replace replaces token, if the keyring has it, with zero or more other tokens.
func (k keyring) replace(token string, with ...string) error {
	return wrapSaveError(k.file.edit(func(lines []string) []string {
		if i := slices.IndexFunc(lines, func(line string) bool { return bareToken(line) == token }); i >= 0 {
			return slices.Replace(lines, i, i+1, with...)
		}
		return lines
	}))
}

func latest(lines []string, n int) []string { return lines[max(0, len(lines)-n):] }

// bareToken removes characters that an HTTP header cannot carry, such as those that a text editor might add.
func bareToken(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(c rune) bool { return c <= ' ' || c > '~' }), "")
}

func wrapSaveError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot save your player key: %w", err)
}
