// Package roster reads a list of names from a file. The file either has one name per line, or is CSV with a header
// row, as exported from a spreadsheet.
package roster

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"

	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/record"
)

// These are the normalized headings of columns that hold names. nameColumns defines which group takes priority.
var (
	wholeNames = []string{"name", "names", "fullname", "displayname", "studentname", "playername", "teamname"}
	firstNames = []string{"firstname", "givenname", "forename", "first"}
	lastNames  = []string{"lastname", "familyname", "surname", "last"}
	otherNames = []string{
		"student", "students", "player", "players", "entrant", "entrants", "team", "nickname", "username",
	}
)

const (
	maxFileSize = 4 << 20
	// maxNames is the maximum number of entrants in a tournament.
	maxNames = 500
	// maxTitleRows is the maximum number of rows above a table's header.
	maxTitleRows = 5
	// maxColumns is the maximum number of columns in a spreadsheet.
	maxColumns = 16_384
	// maxRows is the number of rows after which reading stops. A file with that many rows has too many names.
	maxRows = maxTitleRows + 1 + maxNames + 1
)

// A row holds the cells of one line, and the line number.
type row struct {
	line  int
	cells []string
}

// Read returns the names in a file. It returns an error if there are none. See record.ReadText for charset.
func Read(r io.Reader, charset encoding.Encoding) (roster []string, err error) {
	text, err := record.ReadText(r, maxFileSize, charset)
	if err != nil {
		return nil, err
	}
	rows, err := split(text)
	if err != nil {
		return nil, err
	}
	if len(rows) > maxNames {
		return nil, fmt.Errorf("the roster has more than %d names, the maximum for a tournament", maxNames)
	}
	lines := map[string]int{}
	for _, r := range rows {
		given := strings.Join(strings.Fields(strings.Join(r.cells, " ")), " ")
		name, err := names.Parse(given)
		switch earlier := lines[names.ComparisonKey(name)]; {
		case strings.ContainsRune(given, unicode.ReplacementChar):
			return nil, fmt.Errorf("line %d has characters that could not be decoded: check --encoding", r.line)
		case given == "":
			return nil, fmt.Errorf("line %d has no name", r.line)
		case err != nil:
			return nil, fmt.Errorf("line %d (%.40q): %w", r.line, given, err)
		case earlier != 0:
			return nil, fmt.Errorf("lines %d and %d have the same name, %s: each name must be unique",
				earlier, r.line, name)
		}
		lines[names.ComparisonKey(name)] = r.line
		roster = append(roster, name)
	}
	if roster == nil {
		return nil, errors.New("the roster has no names")
	}
	return roster, nil
}

// separatorLine matches the line, such as "sep=;", that some spreadsheets write at the start of a CSV file.
var separatorLine = regexp.MustCompile(`^(?i)"?sep=.?"?\n`)

// split returns one row for each name. A row contains only the cells that are part of the name.
func split(text string) ([]row, error) {
	text = separatorLine.ReplaceAllString(text, "\n")
	var table []row
	for _, separator := range "\t;," {
		rows := readCSV(text, separator)
		if len(rows) == 0 {
			return nil, nil
		}
		for i, r := range rows[:min(len(rows), maxTitleRows+1)] {
			if columns := nameColumns(r.cells); columns != nil && len(r.cells) > 1 {
				return pick(rows[i+1:], columns), nil
			}
		}
		if isTable(rows) {
			table = rows
		}
	}
	if table != nil {
		return nil, fmt.Errorf(
			`the table at line %d has no "name" column: add that heading, or remove everything except the names`,
			table[0].line)
	}
	rows := readLines(text)
	if len(rows) > 0 && nameColumns(rows[0].cells) != nil {
		return rows[1:], nil
	}
	return rows, nil
}

// readCSV parses text as CSV and returns up to maxRows rows, skipping blank ones.
func readCSV(text string, separator rune) (rows []row) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	for len(rows) < maxRows {
		cells, err := reader.Read()
		if err != nil { // With these settings, the only possible error is io.EOF.
			break
		}
		if line, _ := reader.FieldPos(0); strings.TrimSpace(strings.Join(cells, "")) != "" {
			rows = append(rows, row{line, cells})
		}
	}
	return rows
}

// isTable reports whether most rows have more than one cell. A cell that starts with a space does not count.
// Spreadsheets write no space after a separator, so such a cell is probably part of a name, as in "Lovelace, Ada".
func isTable(rows []row) bool {
	wide := 0
	for _, r := range rows {
		if slices.ContainsFunc(r.cells[1:], func(cell string) bool { return cell != "" && cell[0] != ' ' }) {
			wide++
		}
	}
	return 2*wide > len(rows)
}

// readLines treats each line as one name. It removes any quotes and empty cells that a spreadsheet has added.
func readLines(text string) (rows []row) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(strings.Trim(line, ",; \t\n"))
		if line == "" || line == `""` {
			continue
		}
		quoted := readCSV(line, ',')
		if strings.HasPrefix(line, `"`) && strings.HasSuffix(line, `"`) && len(quoted) == 1 {
			line = strings.Join(quoted[0].cells, ",")
		}
		if rows = append(rows, row{number, []string{line}}); len(rows) == maxRows {
			break
		}
	}
	return rows
}

// punctuation removes the characters that do not affect the meaning of a heading.
var punctuation = strings.NewReplacer("_", "", "-", "", ":", "", `"`, "")

// nameColumns returns the indexes of the columns that make up a name, or nil if the row is not a header.
func nameColumns(header []string) []int {
	folded := make([]string, min(len(header), maxColumns))
	for i := range folded {
		folded[i] = punctuation.Replace(names.Fold(header[i]))
	}
	find := func(headings []string) int {
		return slices.IndexFunc(folded, func(cell string) bool { return slices.Contains(headings, cell) })
	}
	switch whole, first, last, other := find(wholeNames), find(firstNames), find(lastNames), find(otherNames); {
	case first >= 0 && last >= 0:
		return []int{first, last}
	case whole >= 0 && last >= 0:
		return []int{whole, last}
	case whole >= 0:
		return []int{whole}
	case other >= 0:
		return []int{other}
	case max(first, last) >= 0:
		return []int{max(first, last)}
	default:
		return nil
	}
}

func pick(rows []row, columns []int) []row {
	for i, r := range rows {
		rows[i].cells = nil
		for _, column := range columns {
			if column < len(r.cells) {
				rows[i].cells = append(rows[i].cells, r.cells[column])
			}
		}
	}
	return rows
}
