package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
)

// An outputFile is the flags --output and --force.
type outputFile struct {
	name       string
	mayReplace bool
}

func addOutputFlags(cmd *cobra.Command, usage string) *outputFile {
	f := &outputFile{}
	addPathFlag(cmd, &f.name, "output", usage)
	cmd.Flags().BoolVar(&f.mayReplace, "force", false, "let --output replace an existing file")
	return f
}

// check finds out, before any work is done, whether the file may and can be written.
func (f *outputFile) check() error {
	if f.name == "" {
		return nil
	}
	existing, err := os.Stat(f.name)
	switch {
	case err != nil:
	case existing.IsDir():
		return fmt.Errorf("--output: %s is a directory", f.name)
	case !existing.Mode().IsRegular(), f.isStandardOutput(): // These hold nothing that could be lost.
		return nil
	case !f.mayReplace:
		return fmt.Errorf("%s already exists: give another --output, or --force to replace it", f.name)
	}
	return atomicfile.CheckWritable(f.name)
}

// write checks again first, because the file may have appeared while the command was working.
func (f *outputFile) write(content []byte) error {
	if err := f.check(); err != nil {
		return err
	}
	if f.isStandardOutput() {
		_, err := os.Stdout.Write(content)
		return err
	}
	return atomicfile.Write(f.name, content, 0o666)
}

// isStandardOutput reports whether there is no --output, or it is another name for standard output.
func (f *outputFile) isStandardOutput() bool {
	named, _ := os.Stat(f.name)
	stdout, _ := os.Stdout.Stat()
	return f.name == "" || os.SameFile(named, stdout)
}
