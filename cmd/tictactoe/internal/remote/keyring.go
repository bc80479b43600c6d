package remote

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tictactoe/tictactoe/internal/names"
)

// remembered is how many of a file's tokens are worth trying.
const remembered = 8

// A keyring holds the tokens of one name at one address. There are several if the
// server has been wiped, or runs on different databases by turns. The first that
// works is the player.
type keyring struct{ file listFile }

func openKeyring(at route, name string) (keyring, error) {
	folder, err := configFolder("tokens")
	if err != nil {
		return keyring{}, err
	}
	fileOf := func(name string) listFile { return fileFor(folder, at.identity()+"\n"+strings.TrimSpace(name)) }
	k := keyring{fileOf(names.Normalize(name))}
	return k, notKept(k.adopt(fileOf(name), fileOf(norm.NFD.String(name))))
}

// tokens returns the tokens in the order in which to try them.
func (k keyring) tokens() (tokens []string, err error) {
	lines, err := k.file.read()
	if err != nil {
		return nil, fmt.Errorf("cannot read your player's key: %w", err)
	}
	for _, line := range latest(lines, remembered) {
		if token := bareToken(line); token != "" && !slices.Contains(tokens, token) {
			tokens = append(tokens, token)
		}
	}
	return tokens, nil
}

func latest(lines []string, n int) []string { return lines[max(0, len(lines)-n):] }

// bareToken drops what an editor may have added to a token, and a header could not carry.
func bareToken(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(c rune) bool { return c <= ' ' || c > '~' }), "")
}

func notKept(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot keep your player's key: %w", err)
}

// add keeps a token behind those that are there.
func (k keyring) add(token string) error { return notKept(k.file.add(token)) }

// prefer keeps a token ahead of the others, and drops a former one.
func (k keyring) prefer(token, former string) error {
	err := k.file.edit(func(lines []string) []string {
		return append([]string{token}, latest(lines, remembered-1)...)
	})
	if err != nil {
		return notKept(err)
	}
	return substitute([]listFile{k.file}, former)
}

// substituteEverywhere is substitute in all of this account's keyrings, since a
// player may be known by several names and addresses.
func substituteEverywhere(token string, with ...string) error {
	folder, err := configFolder("tokens")
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return notKept(err)
	}
	var files []listFile
	for _, entry := range entries {
		files = append(files, listFile(filepath.Join(folder, entry.Name())))
	}
	return substitute(files, token, with...)
}

// substitute puts some tokens, or none, where some files have a token.
func substitute(files []listFile, token string, with ...string) error {
	for _, file := range files {
		err := file.edit(func(lines []string) []string {
			if i := slices.IndexFunc(lines, func(line string) bool { return bareToken(line) == token }); i >= 0 {
				return slices.Replace(lines, i, i+1, with...)
			}
			return lines
		})
		if err != nil {
			return notKept(err)
		}
	}
	return nil
}
