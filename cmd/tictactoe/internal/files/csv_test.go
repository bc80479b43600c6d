package files_test

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestByteOrderMarkOnStandardOutput(t *testing.T) {
	for name, write := range map[string]func(stdout io.Writer, cell string) error{
		"WriteCSV": func(stdout io.Writer, cell string) error { return files.WriteCSV(stdout, [][]string{{cell}}) },
		"SaveRecords": func(stdout io.Writer, cell string) error {
			return (&files.Output{Stdout: stdout}).SaveRecords(record.CSV, []byte(cell+"\n"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			appendToFile := func(cells ...string) string {
				file := must.Do(os.Create(filepath.Join(t.TempDir(), "out.csv")))(t)
				for _, cell := range cells {
					must.NoError(t, write(file, cell))
				}
				must.NoError(t, file.Close())
				return string(must.Do(os.ReadFile(file.Name()))(t))
			}
			must.Equal(t, "an ASCII file", appendToFile("Zoe"), "Zoe\n")
			must.Equal(t, "a file that is written twice", appendToFile("Zoë", "李明"), "\ufeffZoë\n李明\n")

			reader, writer, err := os.Pipe()
			must.NoError(t, err)
			defer reader.Close()
			must.NoError(t, write(writer, "Zoë"))
			must.NoError(t, writer.Close())
			must.Equal(t, "a pipe", string(must.Do(io.ReadAll(reader))(t)), "Zoë\n")
		})
	}
}

func TestByteOrderMarkInNamedFile(t *testing.T) {
	output := &files.Output{Name: filepath.Join(t.TempDir(), "out.csv"), Force: true}
	for _, c := range [][2]string{{"Zoë\n", "\ufeffZoë\n"}, {"李明\n", "\ufeff李明\n"}, {"Zoe\n", "Zoe\n"}} {
		must.NoError(t, output.SaveRecords(record.CSV, []byte(c[0])))
		must.Equal(t, "the file", string(must.Do(os.ReadFile(output.Name))(t)), c[1])
	}
}
