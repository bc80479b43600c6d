package files

import (
	"bytes"
	"encoding/csv"
	"io"
	"os"

	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/spreadsheet"
)

// WriteCSV writes rows to a stream. If the stream is redirected to a file, the text gets a byte order mark when a
// spreadsheet needs one. A pipe or a terminal never gets one, because other programs would read it as data.
func WriteCSV(w io.Writer, rows [][]string) error {
	var text bytes.Buffer
	if err := csv.NewWriter(&text).WriteAll(rows); err != nil {
		return err
	}
	content := text.Bytes()
	if isEmptyFile(w) {
		content = addBOMIfNeeded(content)
	}
	_, err := w.Write(content)
	return err
}

// SaveRecords is like Save, for game records in the given format. It adds a byte order mark to CSV as WriteCSV does.
func (o *Output) SaveRecords(format record.Format, content []byte) error {
	if format == record.CSV && o.startsFile() {
		content = addBOMIfNeeded(content)
	}
	return o.Save(content)
}

// startsFile reports whether Save writes to the start of a regular file.
func (o *Output) startsFile() bool {
	if o.isStdout() {
		return isEmptyFile(o.Stdout)
	}
	existing, err := os.Stat(o.Name)
	return err != nil || existing.Mode().IsRegular()
}

// isEmptyFile reports whether w is a regular file with no content yet. A byte order mark must not follow other text,
// as it would after a shell's >> operator.
func isEmptyFile(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular() && info.Size() == 0
}

func addBOMIfNeeded(content []byte) []byte {
	if spreadsheet.NeedsBOM(string(content)) {
		return append([]byte(spreadsheet.BOM), content...)
	}
	return content
}
