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

// Write is like [os.WriteFile], but atomic and durable. As with os.WriteFile, an existing file keeps its
// permissions, a symbolic link to it is followed, and a device or a pipe is written to directly.
func Write(name string, content []byte, perm fs.FileMode) error {
	existing, err := os.Stat(name)
	if err == nil && !existing.Mode().IsRegular() {
		return os.WriteFile(name, content, perm)
	}
	name = followLinks(name)
	temp, err := createTemp(name, perm)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if existing != nil {
		_ = temp.Chmod(existing.Mode().Perm()) // Some file systems have no permissions.
		_ = CopyOwner(temp.Name(), existing)   // Only root can change a file's owner.
	}
	_, err = temp.Write(content)
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return Rename(temp.Name(), name)
}

// CheckWritable returns an error if Write could not create its temporary file for name. It leaves no file behind.
func CheckWritable(name string) error {
	temp, err := createTemp(followLinks(name), 0o600)
	if err != nil {
		return err
	}
	return errors.Join(temp.Close(), os.Remove(temp.Name()))
}

// followLinks returns the file that name refers to, or name itself if that file does not exist.
func followLinks(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}

// createTemp creates a temporary file in the same directory as name. Its error refers to name, and not to
// the temporary file.
func createTemp(name string, perm fs.FileMode) (*os.File, error) {
	path := filepath.Join(filepath.Dir(name), ".tmp-"+rand.Text())
	temp, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return nil, &fs.PathError{Op: "create", Path: name, Err: errors.Unwrap(err)}
	}
	return temp, nil
}

// Rename calls [os.Rename] and then syncs the destination directory, so that the new name survives a power failure.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return syncDirectoryOf(to)
}

// Link calls [os.Link] and then syncs the destination directory, so that the new name survives a power failure.
func Link(from, to string) error {
	if err := os.Link(from, to); err != nil {
		return err
	}
	return syncDirectoryOf(to)
}

func syncDirectoryOf(name string) error {
	if runtime.GOOS == "windows" { // Windows cannot sync a directory.
		return nil
	}
	dir, err := os.Open(filepath.Dir(name))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
