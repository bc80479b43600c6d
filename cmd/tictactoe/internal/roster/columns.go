package roster

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tictactoe/tictactoe/internal/names"
)

var (
	emailAddress = regexp.MustCompile(`\S@[\pL\pN.-]+\.\pL{2,}`)
	// nameLike matches text that has nothing but words.
	nameLike = regexp.MustCompile(`^\pL[\pL\pM '’.-]*$`)
)

// chooseNameColumns returns the columns that make up a name: those with the wanted headings, if there are any.
func (t table) chooseNameColumns(wanted []string) (columns []int, _ error) {
	if t.header == nil {
		return []int{0}, nil
	}
	for _, heading := range wanted {
		column, err := t.lookUp("--name-column", heading)
		if err != nil {
			return nil, err
		}
		if t.holdsEmail(column) {
			return nil, fmt.Errorf("the column %q has email addresses, and names are public: "+
				"choose another --name-column\n%s", t.header[column], t.listColumns())
		}
		columns = append(columns, column)
	}
	if columns == nil {
		columns = t.certainNameColumns()
	}
	if columns == nil {
		return nil, fmt.Errorf("cannot tell which column has the names\n%s\n"+
			"Choose one with --name-column HEADING. To join a first and a last name, give the flag twice.\n"+
			"If those are not headings, add a header row to the file", t.listColumns())
	}
	return columns, nil
}

// certainNameColumns returns the columns that make up a name, or nil if there is any doubt.
func (t table) certainNameColumns() []int {
	if t.isOurs() {
		return t.find("name")
	}
	if t.find(githubUsername) != nil && t.find(githubIdentifiers...) != nil {
		return t.githubNameColumn()
	}
	whole := t.findNames(slices.Concat(wholeNames, roles)...)
	first, last := t.findNames(firstNames...), t.findNames(lastNames...)
	parts := slices.Concat(first, last)
	switch {
	case len(first) == 1 && len(last) == 1:
		return parts
	case len(whole) > 1 || len(parts) > 1:
		return nil
	case len(whole) == 1 && len(parts) == 1:
		return t.completeName(whole[0], parts[0])
	}
	candidates := slices.Concat(whole, parts)
	if len(candidates) == 0 {
		candidates = t.findNames(aliases...)
	}
	if len(candidates) != 1 || t.mightBePartial(candidates[0]) {
		return nil
	}
	return candidates
}

// githubNameColumn chooses a column in an export from GitHub Classroom. The identifier comes first, because it is what
// the teacher entered. The other two are blank until a student links an account, and "name" can be a nickname.
func (t table) githubNameColumn() []int {
	candidates := slices.Concat(t.findNames(githubIdentifiers...), t.findNames("name"), t.find(githubUsername))
	for _, column := range candidates {
		if len(t.values(column)) == len(t.rows) {
			return []int{column}
		}
	}
	return nil
}

// completeName chooses the columns of a table that has a name, and also a first or a last name.
func (t table) completeName(name, part int) []int {
	lacksPart := func(r row) bool { return !strings.Contains(names.Fold(r.cell(name)), names.Fold(r.cell(part))) }
	switch {
	case !slices.ContainsFunc(t.rows, lacksPart):
		return []int{name}
	case t.keys[name] == "name" && slices.Contains(lastNames, t.keys[part]):
		return []int{name, part}
	default:
		return nil
	}
}

// mightBePartial reports whether a column might hold only a part of each name, with the rest under a heading that this
// package does not know. In German, for example, "Name" is the surname and "Vorname" is the first name.
func (t table) mightBePartial(column int) bool {
	if !slices.Contains(slices.Concat([]string{"name"}, firstNames, lastNames), t.keys[column]) {
		return false
	}
	if t.keys[column] == "name" && t.mostly(column, func(name string) bool { return strings.Contains(name, " ") }) {
		return false
	}
	known := slices.Concat(nameHeadings, idHeadings, otherHeadings)
	for other, key := range t.keys {
		if !slices.Contains(known, key) && t.mostly(other, nameLike.MatchString) {
			return true
		}
	}
	return false
}

// findNames is like find, but leaves out the columns that are blank or hold email addresses or student numbers.
func (t table) findNames(keys ...string) []int {
	return slices.DeleteFunc(t.find(keys...), func(column int) bool {
		return t.values(column) == nil || t.holdsEmail(column) || len(t.keys) > 1 && t.mostly(column, isStudentNumber)
	})
}

// isStudentNumber reports whether text has more digits than other characters, as in "s20417".
func isStudentNumber(text string) bool {
	const minDigits = 3 // A team can be named "T12".
	digits := 0
	for _, c := range text {
		if unicode.IsDigit(c) {
			digits++
		}
	}
	return digits >= minDigits && 2*digits > len(text)
}

func (t table) holdsEmail(column int) bool {
	return strings.Contains(t.keys[column], "email") || t.mostly(column, emailAddress.MatchString)
}

// mostly reports whether more than half of the values in a column match.
func (t table) mostly(column int, matches func(string) bool) bool {
	values := t.values(column)
	total := len(values)
	return 2*len(slices.DeleteFunc(values, matches)) < total
}

// chooseIDColumn returns the column with the IDs, or noColumn. Unless a heading is wanted, that is the known column
// with the most different values.
func (t table) chooseIDColumn(wanted *string) (int, error) {
	if wanted != nil && *wanted == "" {
		return noColumn, nil
	} else if wanted != nil {
		return t.lookUp("--id-column", *wanted)
	}
	best, bestCount := noColumn, 0
	for _, key := range idHeadings {
		for _, column := range t.find(key) {
			if count := len(slices.Compact(slices.Sorted(slices.Values(t.values(column))))); count > bestCount {
				best, bestCount = column, count
			}
		}
	}
	return best, nil
}

// lookUp returns the column with the heading that the user gave in a flag.
func (t table) lookUp(flag, heading string) (int, error) {
	columns := t.find(keyOf(heading))
	if len(columns) > 1 {
		columns = slices.DeleteFunc(columns, func(column int) bool { return t.header[column] != heading })
		if len(columns) != 1 {
			return noColumn, fmt.Errorf("%s: several columns have the heading %q: rename one of them", flag, heading)
		}
	}
	if len(columns) == 0 || keyOf(heading) == "" {
		return noColumn, fmt.Errorf("%s: no column has the heading %q\n%s", flag, heading, t.listColumns())
	}
	return columns[0], nil
}

// listColumns returns a sentence that lists the headings.
func (t table) listColumns() string {
	const maxListed = 20 // A gradebook has a column for every assignment.
	var quoted []string
	for _, heading := range t.header {
		if heading != "" {
			quoted = append(quoted, fmt.Sprintf("%.40q", heading))
		}
	}
	if len(quoted) > maxListed {
		quoted = append(quoted[:maxListed], fmt.Sprintf("and %d more", len(quoted)-maxListed))
	}
	return "The columns are " + strings.Join(quoted, ", ") + "."
}
