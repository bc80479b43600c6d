package files

import (
	"fmt"
	"io"
	"os"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
	"github.com/tictactoe/tictactoe/internal/paths"
)

// An Output is the file that --output names.
type Output struct {
	// Name is empty for standard output.
	Name string
	// Force allows an existing file to be replaced.
	Force  bool
	Stdout io.Writer
}

// Check returns an error if the file cannot be written, or if it exists and Force is not set. Call it before doing any
// long work.
func (o *Output) Check() error {
	if o.Name == "" {
		return nil
	}
	existing, err := os.Stat(o.Name)
	switch {
	case err != nil:
	case existing.IsDir():
		return fmt.Errorf("--output: %s is a directory", o.Name)
	case !existing.Mode().IsRegular(), o.isStdout(): // A device, pipe or stdout has no data to overwrite.
		return nil
	case !o.Force:
		return fmt.Errorf("%s already exists: choose another --output, or use --force to replace it", o.Name)
	}
	return atomicfile.CheckWritable(o.Name)
}

// Save writes the whole file. It calls Check again, because the file may have appeared in the meantime.
func (o *Output) Save(content []byte) error {
	if err := o.Check(); err != nil {
		return err
	}
	if o.isStdout() {
		_, err := o.Stdout.Write(content)
		return err
	}
	return atomicfile.Write(o.Name, content, 0o666)
}

// isStdout reports whether Name is empty or refers to standard output.
func (o *Output) isStdout() bool {
	if o.Name == "" {
		return true
	}
	file, ok := o.Stdout.(*os.File)
	if !ok {
		return false
	}
	named, _ := os.Stat(o.Name)
	stdout, _ := file.Stat()
	return os.SameFile(named, stdout)
}

// WouldReplace reports whether the output is the same file as the existing file at path. It resolves path first, so
// path can be raw user input.
func (o *Output) WouldReplace(path string) bool {
	path, _ = paths.Resolve(path) // An invalid path names no file.
	other, _ := os.Stat(path)
	output, _ := os.Stat(o.Name)
	return os.SameFile(other, output)
}
