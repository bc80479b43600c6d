package identity

import (
	"errors"
	"io/fs"
	"os"
	"slices"
)

// adopt moves the tokens of two other files into the keyring, and deletes those files. Format 1 had a file for
// each way of composing a name's accents. A file's name is a hash, so it can be found only when the name is used.
//
// The spelling that was typed goes first, so the user stays the player that they were.
func (k keyring) adopt(typed, decomposed listFile) error {
	if err := k.moveIn(typed, func(own, old []string) []string { return merge(old, own) }); err != nil {
		return err
	}
	return k.moveIn(decomposed, merge)
}

// merge returns the lines of two keyrings, so that the first one's tokens are tried first. Lines for which
// there is no room go to the start, where they are kept but not tried.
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

// moveIn stores the tokens before it deletes their file, so a crash loses none.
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
	if err := os.Remove(string(from)); !errors.Is(err, fs.ErrNotExist) { // Another process may have been first.
		return err
	}
	return nil
}
