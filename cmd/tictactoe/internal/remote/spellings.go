package remote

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
	if err := k.moveIn(typed, func(own, old []string) []string { return slices.Concat(old, own) }); err != nil {
		return err
	}
	return k.moveIn(decomposed, func(own, old []string) []string { return slices.Concat(own, old) })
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
	err = k.file.edit(func(own []string) []string {
		return combine(own, slices.DeleteFunc(old, func(line string) bool { return slices.Contains(own, line) }))
	})
	if err != nil {
		return err
	}
	if err := os.Remove(string(from)); !errors.Is(err, fs.ErrNotExist) { // Another process may have been first.
		return err
	}
	return nil
}
