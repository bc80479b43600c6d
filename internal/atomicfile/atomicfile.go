// Package atomicfile replaces files so that a crash leaves either the old content or the new.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Write is os.WriteFile, but atomic and durable. As there, an existing file keeps its permissions, a
// symbolic link is followed, and a device or a pipe is written to directly.
func Write(name string, content []byte, perm fs.FileMode) error {
	existing, err := os.Stat(name)
	if err == nil && !existing.Mode().IsRegular() {
		return os.WriteFile(name, content, perm)
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	draft, err := createDraft(name, perm)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if existing != nil {
		_ = draft.Chmod(existing.Mode().Perm()) // Some file systems have no permissions.
		_ = CopyOwner(draft.Name(), existing)   // Only root may give a file away.
	}
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return Rename(draft.Name(), name)
}

// CheckWritable reports whether Write could create a file in place of name, and changes nothing.
func CheckWritable(name string) error {
	draft, err := createDraft(name, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// createDraft creates a temporary file beside another. An error names the other file.
func createDraft(name string, perm fs.FileMode) (*os.File, error) {
	path := filepath.Join(filepath.Dir(name), ".tmp-"+rand.Text())
	draft, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return nil, &fs.PathError{Op: "create", Path: name, Err: errors.Unwrap(err)}
	}
	return draft, nil
}

// Rename is os.Rename, and then syncs the new name's directory so that the name survives a power failure.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return syncDirectoryOf(to)
}

// Link is os.Link, made durable as Rename is.
func Link(from, to string) error {
	if err := os.Link(from, to); err != nil {
		return err
	}
	return syncDirectoryOf(to)
}

func syncDirectoryOf(name string) error {
	if runtime.GOOS == "windows" { // A directory cannot be synced there.
		return nil
	}
	dir, err := os.Open(filepath.Dir(name))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
