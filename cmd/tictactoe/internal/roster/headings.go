package roster

import (
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/internal/names"
)

// These are the headings that this package knows, as keyOf returns them. They are all English: for any other heading,
// the user is asked.
var (
	wholeNames = []string{"name", "names", "fullname", "displayname", "studentname", "playername", "teamname"}
	firstNames = []string{"firstname", "givenname", "forename", "first"}
	lastNames  = []string{"lastname", "familyname", "surname", "last"}
	roles      = []string{"student", "students", "player", "players", "entrant", "entrants"}
	// aliases are used as names only if there is nothing better.
	aliases = []string{"team", "nickname", "username"}
	// githubIdentifiers head the column that a teacher fills in in GitHub Classroom's roster and in its grades.
	githubIdentifiers = []string{"identifier", "rosteridentifier"}
	// idHeadings are in order of preference. Canvas has "ID". Moodle has "ID number", which can be blank, and
	// "Email address", or "Identifier" in a grading worksheet. Google Classroom has only "Email Address".
	// Brightspace has "OrgDefinedId".
	idHeadings = []string{
		"id", "idnumber", "studentid", "studentnumber", "studentno", "orgdefinedid", "identifier", "rosteridentifier",
		"emailaddress", githubUsername,
	}
	// otherHeadings head columns that contain words, but not a part of a name.
	otherHeadings = []string{
		"section", "group", "groups", "class", "club", "school", "institution", "department", "country", "city",
		"status", "role", "level", "grade", "login", "notes", "comment", "comments",
	}
)

const githubUsername = "githubusername"

// nameHeadings are the headings that identify a row as the header.
var nameHeadings = slices.Concat(wholeNames, firstNames, lastNames, roles, aliases, []string{githubUsername})

// punctuation removes the characters that do not affect the meaning of a heading.
var punctuation = strings.NewReplacer("_", "", "-", "", ":", "", ".", "", `"`, "")

// keyOf returns the form in which headings are compared: without case, accents, spaces or punctuation.
func keyOf(heading string) string { return punctuation.Replace(names.Fold(heading)) }

func containsHeading(headings []string, heading string) bool {
	return slices.ContainsFunc(headings, func(other string) bool { return keyOf(other) == keyOf(heading) })
}

// countHeadings returns the number of known or wanted headings in a row. It returns 0 unless one of them is wanted or
// is the heading of a name.
func countHeadings(r row, wanted []string) int {
	nameCount, otherCount := 0, 0
	for _, column := range r.filled() {
		switch key := keyOf(r.cells[column]); {
		case slices.Contains(nameHeadings, key), containsHeading(wanted, key):
			nameCount++
		case slices.Contains(idHeadings, key), slices.Contains(otherHeadings, key):
			otherCount++
		}
	}
	if nameCount == 0 {
		return 0
	}
	return nameCount + otherCount
}

// find returns the indexes of the columns that have one of the given keys.
func (t table) find(keys ...string) (columns []int) {
	for column, key := range t.keys {
		if slices.Contains(keys, key) {
			columns = append(columns, column)
		}
	}
	return columns
}

// isOurs reports whether the table is a file of entry codes or standings that this program wrote.
func (t table) isOurs() bool {
	const distinctiveCount = 3
	return len(t.find("name", "code", "link")) == distinctiveCount ||
		len(t.find("name", "tiebreak", "elomargin")) == distinctiveCount
}

func (t table) headingsOf(columns []int) (headings []string) {
	for _, column := range columns {
		headings = append(headings, t.header[column])
	}
	return headings
}
