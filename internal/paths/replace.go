package paths

import (
	"errors"
	"os"
)

// Replace gives a file new content, durably and whole, that only this account can read.
// It writes that under another name first.
func Replace(file, draft string, content []byte) error {
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(content)
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(draft, file)
}
