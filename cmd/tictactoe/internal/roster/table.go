package roster

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/internal/spreadsheet"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

const (
	// maxTitleRows is the maximum number of rows above a table's header.
	maxTitleRows = 5
	// maxColumns is the maximum number of columns in a spreadsheet.
	maxColumns = 16_384
	// maxRows is the number of rows after which reading stops. It leaves room for rows that are not people.
	maxRows = 2 * tournament.MaxEntrants
)

// noColumn is the index of a column that does not exist.
const noColumn = -1

// A row holds the cells of one line, and the line number.
type row struct {
	line  int
	cells []string
}

// cell returns the text in a column, with its white space collapsed. It returns "" if the row has no such column.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return collapseSpace(r.cells[column])
}

// join returns the text in some columns, separated by spaces.
func (r row) join(columns []int) string {
	var parts []string
	for _, column := range columns {
		parts = append(parts, r.cell(column))
	}
	return collapseSpace(strings.Join(parts, " "))
}

// filled returns the indexes of the cells that are not blank.
func (r row) filled() (columns []int) {
	for column := range r.cells {
		if r.cell(column) != "" {
			columns = append(columns, column)
		}
	}
	return columns
}

// excerpt returns the row's first cell that is not blank, in quotes, to identify the row in a message.
func (r row) excerpt() string { return fmt.Sprintf("%.40q", r.cell(r.filled()[0])) }

func collapseSpace(text string) string { return strings.Join(strings.Fields(text), " ") }

// A table is the content of a roster file. None of its rows is blank.
type table struct {
	// titles are the rows above the header.
	titles []row
	// header holds the headings, and keys holds the same headings as keyOf returns them. Both are nil for a plain
	// list of names, whose rows have one cell each.
	header, keys []string
	rows         []row
}

// newTable returns the table whose header is the row with the given index.
func newTable(rows []row, header int) table {
	t := table{titles: rows[:header], rows: rows[header+1:]}
	for column := range rows[header].cells {
		t.header = append(t.header, rows[header].cell(column))
		t.keys = append(t.keys, keyOf(rows[header].cell(column)))
	}
	return t
}

// values returns the cells of a column that are not blank.
func (t table) values(column int) (values []string) {
	for _, r := range t.rows {
		if value := r.cell(column); value != "" {
			values = append(values, value)
		}
	}
	return values
}

// hasValuesOutside reports whether any column but the given ones has a value.
func (t table) hasValuesOutside(columns []int) bool {
	for column := range t.header {
		if !slices.Contains(columns, column) && t.values(column) != nil {
			return true
		}
	}
	return false
}

// parse splits a file into rows and finds its header, if it has one.
func parse(text string, o Options) (table, error) {
	wanted := slices.Clone(o.NameColumns)
	if o.IDColumn != nil && *o.IDColumn != "" {
		wanted = append(wanted, *o.IDColumn)
	}
	t, found := parseTable(text, wanted)
	if !found {
		t = parseList(text, wanted)
	}
	switch {
	case len(t.titles)+len(t.rows)+1 >= maxRows:
		return t, errTooMany
	case t.header == nil && len(t.rows) > 0 && len(wanted) > 0:
		return t, errors.New("the file has one name per line and no such heading: omit --name-column and --id-column")
	}
	if t.isOurs() {
		for _, r := range t.rows {
			for column, cell := range r.cells {
				r.cells[column] = spreadsheet.Unescape(cell)
			}
		}
	}
	// A row is blank now if it had nothing but a list marker or an escape character.
	t.rows = slices.DeleteFunc(t.rows, func(r row) bool { return r.filled() == nil })
	return t, nil
}

// parseTable reads text as CSV, and reports whether it is a table. The separator and the header are those that give the
// most known or wanted headings. If there are none, the header is the first row that has several cells.
func parseTable(text string, wanted []string) (best table, found bool) {
	bestCount := 0
	for _, separator := range "\t;," {
		rows := readCSV(text, separator)
		top := rows[:min(len(rows), maxTitleRows+1)]
		for i, r := range top {
			if count := countHeadings(r, wanted); count > bestCount && len(r.cells) > 1 {
				best, bestCount, found = newTable(rows, i), count, true
			}
		}
		if !found && isTable(rows) {
			header := slices.IndexFunc(top, func(r row) bool { return len(r.filled()) > 1 })
			best, found = newTable(rows, max(header, 0)), true
		}
	}
	return best, found
}

// readCSV parses text as CSV and returns up to maxRows rows, skipping blank ones.
func readCSV(text string, separator rune) (rows []row) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	// Accept a space before an opening quote. With tabs, this setting would also swallow empty cells.
	reader.TrimLeadingSpace = separator != '\t' && strings.Contains(text, string(separator)+` "`)
	for len(rows) < maxRows {
		cells, err := reader.Read()
		if err != nil { // With these settings, the only possible error is io.EOF.
			break
		}
		cells = cells[:min(len(cells), maxColumns)]
		for column, cell := range cells {
			if formula := textFormula.FindStringSubmatch(cell); formula != nil {
				cells[column] = formula[1]
			}
		}
		line, _ := reader.FieldPos(0)
		if r := (row{line, cells}); r.filled() != nil {
			rows = append(rows, r)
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

// parseList reads a file with one name per line, and perhaps a heading.
func parseList(text string, wanted []string) table {
	rows := readLines(text)
	t := table{rows: rows}
	for i, r := range rows[:min(len(rows), maxTitleRows+1)] {
		// Below the first line, a word such as "Player" might be an entrant's name.
		isHeading := i == 0 && countHeadings(r, nil) > 0 || slices.Contains(wholeNames, keyOf(r.cells[0]))
		if isHeading || containsHeading(wanted, r.cells[0]) {
			t = newTable(rows, i)
			break
		}
	}
	removeListMarkers(t.rows)
	return t
}

// readLines returns a row with one cell for each line. It removes any quotes and empty cells that a spreadsheet has
// added.
func readLines(text string) (rows []row) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(strings.Trim(line, ",; \t\n"))
		if strings.HasPrefix(line, `"`) && strings.HasSuffix(line, `"`) {
			quoted := readCSV(line, ',')
			if len(quoted) == 0 {
				continue
			}
			line = strings.Join(quoted[0].cells, ",")
		}
		if line == "" {
			continue
		}
		if rows = append(rows, row{number, []string{line}}); len(rows) == maxRows {
			break
		}
	}
	return rows
}
