package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

// A charset is the flag --encoding. Its Encoding is nil unless the flag is given.
type charset struct{ encoding.Encoding }

func addEncodingFlag(cmd *cobra.Command) *charset {
	c := &charset{}
	cmd.Flags().Var(c, "encoding", "the character set of a file that is not UTF-8 and does not declare one")
	return c
}

func (c *charset) Set(name string) (err error) {
	if c.Encoding, err = htmlindex.Get(name); err != nil {
		return errors.New("give the name of a character set, such as windows-1252, shift_jis, gbk or utf-16le")
	}
	return nil
}

func (c *charset) String() string { return "" }
func (c *charset) Type() string   { return "NAME" }

// readFile passes a file, or standard input for "-", to read, and names it in any error. If ctx ends
// first, readFile returns at once and leaves read running, so the command must then exit.
func readFile[T any](ctx context.Context, name string, read func(io.Reader) (T, error)) (none T, _ error) {
	var content T
	done := make(chan error, 1)
	go func() {
		var err error
		content, err = openAndRead(name, read)
		done <- err
	}()
	select {
	case err := <-done:
		return content, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

func openAndRead[T any](name string, read func(io.Reader) (T, error)) (content T, err error) {
	file := os.Stdin
	if name == "-" {
		name = "standard input"
	} else {
		if file, err = os.Open(name); err != nil {
			return content, err
		}
		defer file.Close()
	}
	if content, err = read(file); err != nil {
		return content, fmt.Errorf("%s: %w", name, err)
	}
	return content, nil
}
