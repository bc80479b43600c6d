package flags

import (
	"errors"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/internal/paths"
)

// AddPath adds a flag that names a file.
func AddPath(cmd *cobra.Command, path *string, name, help string) {
	cmd.Flags().Var((*filePath)(path), name, help)
}

type filePath string

func (p *filePath) Set(text string) error {
	resolved, err := paths.Resolve(text)
	*p = filePath(resolved)
	return err
}

func (p *filePath) String() string { return string(*p) }
func (p *filePath) Type() string   { return "string" }

// AddDatabase adds a flag that names a database.
func AddDatabase(cmd *cobra.Command, db *files.Database, name, help string) {
	cmd.Flags().Var((*database)(db), name, help)
}

type database files.Database

func (d *database) Set(text string) error {
	*d = database(text)
	return nil
}

func (d *database) String() string { return string(*d) }
func (d *database) Type() string   { return "string" }

// AddOutput adds --output and --force.
func AddOutput(cmd *cobra.Command, streams stdio.Streams, help string) *files.Output {
	output := &files.Output{Stdout: streams.Out}
	AddPath(cmd, &output.Name, "output", help)
	cmd.Flags().BoolVar(&output.Force, "force", false, "let --output replace an existing file")
	return output
}

// AddEncoding adds --encoding. The value stays nil unless the flag is given.
func AddEncoding(cmd *cobra.Command, value *encoding.Encoding) {
	cmd.Flags().Var(charset{value}, "encoding",
		"the character encoding of an input file that is not UTF-8 and does not declare its encoding")
}

type charset struct{ value *encoding.Encoding }

func (c charset) Set(name string) (err error) {
	if *c.value, err = htmlindex.Get(name); err != nil {
		return errors.New("expected a character encoding, such as windows-1252, shift_jis, gbk or utf-16le")
	}
	return nil
}

func (c charset) String() string { return "" }
func (c charset) Type() string   { return "NAME" }
