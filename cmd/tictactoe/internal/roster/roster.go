// Package roster reads a list of names as people save one: a name a line, or a
// spreadsheet's CSV with a header.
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

// These are the headings of the columns that hold names, once folded, the most telling first.
var (
	wholeNames = []string{"name", "names", "fullname", "displayname", "studentname", "playername", "teamname"}
	firstNames = []string{"firstname", "givenname", "forename", "first"}
	lastNames  = []string{"lastname", "familyname", "surname", "last"}
	otherNames = []string{"student", "students", "player", "players", "entrant", "entrants", "team", "nickname", "username"}
)

const (
	maxFileSize = 4 << 20
	// maxNames is the most entrants that a tournament can have.
	maxNames = 500
	// maxTitleRows is how many rows may stand above a table's header.
	maxTitleRows = 5
	// maxColumns is as many as a spreadsheet can have.
	maxColumns = 16_384
	// enoughRows is where reading stops, since a file with that many has too many names.
	enoughRows = maxTitleRows + 1 + maxNames + 1
)

// A row is the cells of a line.
type row struct {
	line  int
	cells []string
}

// Read returns the names in a file, of which there is at least one. Charset is as in record.ReadText.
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
		switch earlier := lines[names.Look(name)]; {
		case strings.ContainsRune(given, unicode.ReplacementChar):
			return nil, fmt.Errorf("line %d has characters that could not be decoded: check --encoding", r.line)
		case given == "":
			return nil, fmt.Errorf("line %d has no name", r.line)
		case err != nil:
			return nil, fmt.Errorf("line %d (%.40q): %w", r.line, given, err)
		case earlier != 0:
			return nil, fmt.Errorf("lines %d and %d have the same name, %s: each name must be unique", earlier, r.line, name)
		}
		lines[names.Look(name)] = r.line
		roster = append(roster, name)
	}
	if roster == nil {
		return nil, errors.New("the roster has no names")
	}
	return roster, nil
}

// separatorLine is what some spreadsheets put first.
var separatorLine = regexp.MustCompile(`^(?i)"?sep=.?"?\n`)

// split returns a row for each name, with only the cells that make it up.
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
		return nil, fmt.Errorf(`the table at line %d has no "name" column: add that heading, or remove everything except the names`, table[0].line)
	}
	rows := readLines(text)
	if len(rows) > 0 && nameColumns(rows[0].cells) != nil {
		return rows[1:], nil
	}
	return rows, nil
}

// readCSV returns the rows that are not blank.
func readCSV(text string, separator rune) (rows []row) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	for len(rows) < enoughRows {
		cells, err := reader.Read()
		if err != nil { // With these settings, that is only the end.
			break
		}
		if line, _ := reader.FieldPos(0); strings.TrimSpace(strings.Join(cells, "")) != "" {
			rows = append(rows, row{line, cells})
		}
	}
	return rows
}

// isTable reports whether most rows have a second cell. What follows a space is rather
// the rest of a name, as in "Lovelace, Ada", since a spreadsheet writes none there.
func isTable(rows []row) bool {
	wide := 0
	for _, r := range rows {
		if slices.ContainsFunc(r.cells[1:], func(cell string) bool { return cell != "" && cell[0] != ' ' }) {
			wide++
		}
	}
	return 2*wide > len(rows)
}

// readLines takes each line for a name. A spreadsheet may have quoted it, or added empty cells.
func readLines(text string) (rows []row) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(strings.Trim(line, ",; \t\n"))
		if line == "" || line == `""` {
			continue
		}
		if quoted := readCSV(line, ','); strings.HasPrefix(line, `"`) && strings.HasSuffix(line, `"`) && len(quoted) == 1 {
			line = strings.Join(quoted[0].cells, ",")
		}
		if rows = append(rows, row{number, []string{line}}); len(rows) == enoughRows {
			break
		}
	}
	return rows
}

// punctuation removes what may stand in a heading without changing its meaning.
var punctuation = strings.NewReplacer("_", "", "-", "", ":", "", `"`, "")

// nameColumns returns the columns that make up a name, or nil if a row is no header.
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
