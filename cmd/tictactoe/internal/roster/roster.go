// Package roster reads a list of people from a file. The file either has one name per line, or is CSV with a header
// row, as exported from a spreadsheet or a learning platform.
package roster

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

const (
	maxFileSize = 4 << 20
	// maxLongName is the length of the longest name that is shortened. Anything longer is probably not a name.
	maxLongName = 100
)

var errTooMany = fmt.Errorf("the roster has more than %d names, the maximum for a tournament", tournament.MaxEntrants)

// roundedNumber matches a long number as Excel saves it, such as 1.23457E+11.
var roundedNumber = regexp.MustCompile(`^\d([.,]\d+)?E\+\d\d$`)

// Options describe a roster file. The zero value reads UTF-8, and chooses the columns by their headings.
type Options struct {
	// Encoding is passed to record.ReadText.
	Encoding encoding.Encoding
	// NameColumns are the headings of the columns whose values make up a name, joined with spaces.
	NameColumns []string
	// IDColumn, if not nil, is the heading of the column with the IDs. An empty heading means that no IDs are read.
	IDColumn *string
}

// A Roster is the content of a roster file.
type Roster struct {
	// Places has a name and an optional external ID for each person.
	Places []client.Place
	// NameColumns and IDColumn are the headings of the columns that were read. A plain list has none.
	NameColumns []string
	IDColumn    string
	// MightHaveIDs reports whether no column of IDs was recognized, although the file has columns besides the names.
	MightHaveIDs bool
	// Notes are sentences that tell the user what was skipped or changed.
	Notes []string
}

// A person is a name and an optional ID as they appear in the file.
type person struct {
	line     int
	name, id string
	// shortened reports whether name has been replaced with a shorter form.
	shortened bool
}

// Read reads a roster. It returns an error if the file has no names, or if it is not certain where the names are.
func Read(in io.Reader, o Options) (Roster, error) {
	text, err := record.ReadText(in, maxFileSize, o.Encoding)
	if errors.Is(err, record.ErrNotText) {
		return Roster{}, errors.New("not a text file: if it is a spreadsheet, save the sheet as CSV and use that file")
	} else if err != nil {
		return Roster{}, err
	}
	var r Roster
	people, err := r.readPeople(text, o)
	switch {
	case err != nil:
		return Roster{}, err
	case len(people) == 0:
		return Roster{}, errors.New("the roster has no names")
	case len(people) > tournament.MaxEntrants:
		return Roster{}, errTooMany
	}
	for i, p := range people {
		if people[i].name, err = r.publicName(p); err != nil {
			return Roster{}, err
		}
		people[i].shortened = people[i].name != names.Normalize(p.name)
		if people[i].shortened {
			r.note("Shortened the name on line %d from %q to %q.", p.line, p.name, people[i].name)
		}
		id, err := r.externalID(p)
		if err != nil {
			return Roster{}, err
		}
		r.Places = append(r.Places, client.Place{Name: people[i].name, ExternalID: id})
	}
	if err := r.checkDuplicates(people); err != nil {
		return Roster{}, err
	}
	return r, nil
}

func (r *Roster) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// readPeople returns the people in a file, and records which columns it used.
func (r *Roster) readPeople(text string, o Options) (people []person, _ error) {
	t, err := parse(r.removeWrapping(text), o)
	if err != nil {
		return nil, err
	}
	for _, above := range t.titles {
		r.note("Skipped line %d (%s), which is above the header.", above.line, above.excerpt())
	}
	r.skipNonPeople(&t)
	if len(t.rows) == 0 {
		return nil, nil
	}
	nameColumns, err := t.chooseNameColumns(o.NameColumns)
	if err != nil {
		return nil, err
	}
	r.skipNameless(&t, nameColumns)
	idColumn, err := t.chooseIDColumn(o.IDColumn)
	if err != nil {
		return nil, err
	}
	if t.header != nil {
		r.NameColumns = t.headingsOf(nameColumns)
	}
	if idColumn != noColumn {
		r.IDColumn = t.header[idColumn]
	} else if o.IDColumn == nil {
		r.MightHaveIDs = t.hasValuesOutside(nameColumns)
	}
	for _, row := range t.rows {
		p := person{line: row.line, name: row.join(nameColumns), id: row.cell(idColumn)}
		if idColumn != noColumn && p.id == "" {
			r.note("Line %d (%s) has no ID.", p.line, row.excerpt())
		}
		people = append(people, p)
	}
	return people, nil
}

// publicName returns the name under which a person plays.
func (r *Roster) publicName(p person) (string, error) {
	switch {
	case strings.ContainsRune(p.name+p.id, unicode.ReplacementChar):
		return "", fmt.Errorf("line %d has characters that could not be decoded: check --encoding", p.line)
	case p.name == "":
		return "", fmt.Errorf("line %d has no name in the column %q: fill it in, or choose another --name-column",
			p.line, r.NameColumns[0])
	case emailAddress.MatchString(p.name):
		return "", fmt.Errorf("line %d has an email address in its name (%.60q), and names are public: "+
			"write only the person's name there", p.line, p.name)
	}
	name := p.name
	if utf8.RuneCountInString(name) <= maxLongName {
		name = names.Shorten(name)
	}
	name, err := names.Parse(name)
	if err != nil {
		return "", fmt.Errorf("line %d (%.40q): %w", p.line, p.name, err)
	}
	return name, nil
}

// externalID returns the ID under which a person is graded.
func (r *Roster) externalID(p person) (string, error) {
	if roundedNumber.MatchString(p.id) {
		return "", fmt.Errorf("line %d has the ID %.60q in the column %q, which is a number that a spreadsheet such "+
			"as Excel has rounded: use the original export without saving it in a spreadsheet, or format the column "+
			"as text and enter the IDs again", p.line, p.id, r.IDColumn)
	}
	id, err := names.ParseExternalID(p.id)
	if err != nil {
		return "", fmt.Errorf("line %d: %w", p.line, err)
	}
	return id, nil
}

// checkDuplicates returns an error if two people cannot be told apart by their names or their IDs.
func (r *Roster) checkDuplicates(people []person) error {
	byName, byID := map[string]person{}, map[string]person{}
	for _, p := range people {
		if earlier, taken := byID[p.id]; taken && p.id != "" {
			return fmt.Errorf("lines %d and %d have the same ID, %.60q, in the column %q: "+
				"remove one of the lines, or choose another --id-column", earlier.line, p.line, p.id, r.IDColumn)
		}
		if earlier, taken := byName[names.ComparisonKey(p.name)]; taken {
			same := "the same name"
			if earlier.shortened || p.shortened {
				same += " after shortening"
			}
			if earlier.id == "" || p.id == "" {
				return fmt.Errorf("lines %d and %d have %s, %s: change one of them, "+
					"or give both an ID and name its column with --id-column", earlier.line, p.line, same, p.name)
			}
			r.note("Lines %d and %d have %s, %s. Only their IDs tell them apart.", earlier.line, p.line, same, p.name)
		}
		byName[names.ComparisonKey(p.name)], byID[p.id] = p, p
	}
	return nil
}
