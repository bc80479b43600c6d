package identity

import (
	"errors"
	"io/fs"
	"os"
	"slices"
)

// adopt moves the tokens of two other files into the keyring, and deletes those files. Releases that used storage
// format 1 kept a separate file for each Unicode normalization form of a player's name. typed is the file for the name
// as the user typed it, and decomposed is the file for its NFD form. Each file is named after a hash of the player's
// name, so it can be found only when the user signs in with that name.
//
// The tokens from typed come first, so that the user remains the same player.
func (k keyring) adopt(typed, decomposed listFile) error {
	if err := k.moveIn(typed, func(own, old []string) []string { return merge(old, own) }); err != nil {
		return err
	}
	return k.moveIn(decomposed, merge)
}

// merge combines the lines of two keyrings so that the first keyring's tokens are tried first. Lines beyond maxTried
// go to the start of the result, where they are kept but not tried.
func merge(first, second []string) []string {
	var tried []string
	for _, line := range slices.Concat(latest(first, maxTried), latest(second, maxTried)) {
		if len(tried) < maxTried && !slices.Contains(tried, line) {
			tried = append(tried, line)
		}
	}
	others := slices.DeleteFunc(slices.Concat(first, second), func(line string) bool {
		return slices.Contains(tried, line)
	})
	return append(others, tried...)
}

// moveIn moves the tokens of another file into the keyring. It saves them before it deletes that file, so a crash
// loses none.
func (k keyring) moveIn(from listFile, combine func(own, old []string) []string) error {
	if from == k.file {
		return nil
	}
	old, err := from.read()
	if err != nil || len(old) == 0 {
		return err
	}
	if err := k.file.edit(func(own []string) []string { return combine(own, old) }); err != nil {
		return err
	}
	if err := os.Remove(string(from)); !errors.Is(err, fs.ErrNotExist) { // Another process might remove it first.
		return err
	}
	return nil
}
