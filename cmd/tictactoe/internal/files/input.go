// Package files reads and writes the files that a command line names.
package files

import (
	"context"
	"fmt"
	"io"
	"os"
)

// Read calls parse on the named file, or on stdin if name is "-". Errors include the name. If ctx is done first, Read
// returns immediately and leaves parse running, so the command must then exit.
func Read[T any](
	ctx context.Context, stdin io.Reader, name string, parse func(io.Reader) (T, error),
) (none T, _ error) {
	var content T
	done := make(chan error, 1)
	go func() {
		var err error
		content, err = openAndParse(stdin, name, parse)
		done <- err
	}()
	select {
	case err := <-done:
		return content, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

func openAndParse[T any](in io.Reader, name string, parse func(io.Reader) (T, error)) (content T, err error) {
	if name == "-" {
		name = "standard input"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return content, err
		}
		defer file.Close()
		in = file
	}
	if content, err = parse(in); err != nil {
		return content, fmt.Errorf("%s: %w", name, err)
	}
	return content, nil
}
