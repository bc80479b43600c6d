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

// maxTried is how many of a keyring's latest tokens are tried.
const maxTried = 8

// A keyring holds the tokens for one name at one address. There are several if the server's data has been
// wiped, or if it alternates between databases. The first token that works identifies the player.
type keyring struct{ file listFile }

func (u *User) openKeyring(route dial.Route, name string) (keyring, error) {
	dir, err := u.configDir("tokens")
	if err != nil {
		return keyring{}, err
	}
	fileOf := func(name string) listFile { return fileFor(dir, scopeOf(route)+"\n"+strings.TrimSpace(name)) }
	k := keyring{fileOf(names.Normalize(name))}
	return k, notSaved(k.adopt(fileOf(name), fileOf(norm.NFD.String(name))))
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
	return rings, notSaved(err)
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
func (k keyring) add(token string) error { return notSaved(k.file.add(token)) }

// prefer saves a token before the existing ones, and removes a former one.
func (k keyring) prefer(token, former string) error {
	err := k.file.edit(func(lines []string) []string {
		return append([]string{token}, latest(lines, maxTried-1)...)
	})
	if err != nil {
		return notSaved(err)
	}
	return k.replace(former)
}

// replace replaces a token, if the keyring has it, with others or with none.
func (k keyring) replace(token string, with ...string) error {
	return notSaved(k.file.edit(func(lines []string) []string {
		if i := slices.IndexFunc(lines, func(line string) bool { return bareToken(line) == token }); i >= 0 {
			return slices.Replace(lines, i, i+1, with...)
		}
		return lines
	}))
}

func latest(lines []string, n int) []string { return lines[max(0, len(lines)-n):] }

// bareToken removes any characters that an editor may have added to a token, and that a header cannot carry.
func bareToken(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(c rune) bool { return c <= ' ' || c > '~' }), "")
}

func notSaved(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot save your player key: %w", err)
}
