package roster

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tictactoe/tictactoe/internal/names"
)

// These are the labels of rows that are not people, as labelOf returns them.
var (
	// certainLabels include both forms of the name of Canvas's test student.
	certainLabels = []string{
		"total", "totals", "subtotal", "grandtotal", "totalstudents", "pointspossible", "classaverage",
		"overallaverage", "groupaverage", "teststudent", "studenttest",
	}
	// tableLabels could be the names of bots or teams, so they are kept in a plain list.
	tableLabels = []string{"date", "points", "maxpoints", "average", "mean", "median", "sum", "count"}
)

// labelOf returns the letters and digits of some text in lower case. It drops the digits of a total, so that "TOTAL:"
// and "Total (12)" are the same label. "Test Student 2" stays different from Canvas's test student.
func labelOf(text string) string {
	folded := names.Fold(text)
	isTotal := strings.HasPrefix(folded, "total")
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) && !isTotal {
			return c
		}
		return -1
	}, folded)
}

// skipNonPeople removes the rows that a gradebook adds, such as totals, and any repetitions of the header. It runs
// before the columns are chosen, so that these rows do not affect the choice.
func (r *Roster) skipNonPeople(t *table) {
	firstAndLast := slices.Concat(t.find(firstNames...), t.find(lastNames...))
	r.skip(t, "is not a person", func(row row) bool {
		if t.isOurs() {
			return false
		}
		if len(firstAndLast) == 2 && row.cell(firstAndLast[0]) != "" && row.cell(firstAndLast[1]) != "" {
			// "Sum" and "Date" are also surnames, so compare the whole name.
			return slices.Contains(certainLabels, labelOf(row.join(firstAndLast))) || t.repeatsHeader(row)
		}
		return t.isLabel(row.cell(row.filled()[0])) || t.repeatsHeader(row)
	})
}

func (t table) isLabel(text string) bool {
	label := labelOf(text)
	return slices.Contains(certainLabels, label) || len(t.header) > 1 && slices.Contains(tableLabels, label)
}

func (t table) repeatsHeader(r row) bool {
	return slices.EqualFunc(r.cells, t.header, func(cell, heading string) bool {
		return collapseSpace(cell) == heading
	})
}

// skipNameless removes the rows whose name is a label, and those that have neither a name nor an ID, such as Canvas's
// row of posting policies. A row with an ID stays, because it is a person whose name is missing.
func (r *Roster) skipNameless(t *table, nameColumns []int) {
	r.skip(t, "is not a person", func(row row) bool {
		return !t.isOurs() && slices.Contains(certainLabels, labelOf(row.join(nameColumns)))
	})
	idColumns := t.find(idHeadings...)
	r.skip(t, "has no name", func(row row) bool {
		return row.join(nameColumns) == "" && (row.join(idColumns) == "" || len(row.filled()) == 1 && isRemark(row))
	})
}

// isRemark reports whether a row starts with several words, as a note below a table does.
func isRemark(r row) bool { return strings.Contains(r.cell(0), " ") }

// skip removes the rows that match, with a note for each. reason completes the clause "which ...".
func (r *Roster) skip(t *table, reason string, matches func(row) bool) {
	var kept []row
	for _, row := range t.rows {
		if matches(row) {
			r.note("Skipped line %d (%s), which %s.", row.line, row.excerpt(), reason)
		} else {
			kept = append(kept, row)
		}
	}
	t.rows = kept
}
