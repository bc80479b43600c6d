package main

import (
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/internal/paths"
)

// A databaseFlag is a flag that names a database. It holds the text as it was given.
type databaseFlag struct{ text string }

func addDatabaseFlag(cmd *cobra.Command, name, usage string) *databaseFlag {
	f := &databaseFlag{}
	cmd.Flags().Var(f, name, usage)
	return f
}

func (f *databaseFlag) Set(text string) error {
	f.text = text
	return nil
}

func (f *databaseFlag) String() string { return f.text }
func (f *databaseFlag) Type() string   { return "string" }

// resolve returns the database's path or URL, or "" for the default. It first moves any SQLite file that an
// earlier release stored under the literal text, so that a server does not start empty beside it.
func (f *databaseFlag) resolve(log *slog.Logger) (string, error) {
	path, err := paths.Resolve(f.text)
	if err != nil {
		return "", err
	}
	return path, paths.MoveDatabase(f.text, path, log, keysSuffix)
}

// locate is resolve for a command that only reads. It leaves the file where it is.
func (f *databaseFlag) locate() (string, error) {
	path, err := paths.Resolve(f.text)
	if err != nil {
		return "", err
	}
	return paths.Locate(f.text, path)
}
