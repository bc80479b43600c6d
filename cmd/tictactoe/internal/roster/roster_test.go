package roster

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// summary lists a roster's places as "NAME#ID|NAME#ID".
func summary(r Roster) string {
	var places []string
	for _, place := range r.Places {
		places = append(places, strings.TrimSuffix(place.Name+"#"+place.ExternalID, "#"))
	}
	return strings.Join(places, "|")
}

func read(t *testing.T, text string, o Options) Roster {
	t.Helper()
	r, err := Read(strings.NewReader(text), o)
	if err != nil {
		t.Errorf("%.80q: %v", text, err)
	}
	return r
}

func wantError(t *testing.T, text string, o Options, want string) {
	t.Helper()
	if r, err := Read(strings.NewReader(text), o); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.80q: got %q and the error %v, want an error with %q", text, summary(r), err, want)
	}
}

func TestPlainLists(t *testing.T) {
	for text, want := range map[string]string{
		"Ada\nBo":                               "Ada|Bo",
		"\ufeff Ada  L \r\n\r\nBo\r\n":          "Ada L|Bo",
		"\xff\xfeA\x00\r\x00\n\x00B\x00":        "A|B",
		"Name\nAda\nBo\n":                       "Ada|Bo",
		"Class 9b\nName\nAda\nBo\n":             "Ada|Bo",
		"Ada\nPlayer\nAverage\n007\nTotal: 4\n": "Ada|Player|Average|007",
		"Test Student 1\nTest Student 2\n":      "Test Student 1|Test Student 2",
		"Lovelace, Ada\nBo, B\n":                "Lovelace, Ada|Bo, B",
		"\"Lovelace, Ada\"\n\"Bo \"\"B\"\"\"\n": `Lovelace, Ada|Bo "B"`,
		"Ada,,\n,,\n\"\"\nBo,,\n":               "Ada|Bo",
		"~~~\nAda\nBo\n~~~\n":                   "Ada|Bo",
		"Our list:\n```text\nAda\nBo\n```\nBye": "Ada|Bo",
		"- Ada\n- Bo\n":                         "Ada|Bo",
		"1. Ada\n2. Bo\n":                       "Ada|Bo",
		"1. FC Ada\nBo\n":                       "1. FC Ada|Bo",
	} {
		must.Equal(t, text, summary(read(t, text, Options{})), want)
	}
}

func TestSpreadsheets(t *testing.T) {
	for text, want := range map[string]string{
		"id,Student Name,email\n01,\"L, Ada\",a@x.org\n2,Bo,b@x.org\n": "L, Ada#01|Bo#2",
		"sep=;\nLast name;First name\nL;Ada\nSum;Bo\nAverage;\n":       "Ada L|Bo Sum",
		"Team,Blue\n\nid,name\n1,Ada\n,\n2,Bo\nid,name\n3,Cy\n":        "Ada#1|Bo#2|Cy#3",
		"id\tnotes\tname\n1\t\tAda\n":                                  "Ada#1",
		"email,student\na@x.org,Ada\n":                                 "Ada",
		"name,club\nAda,North\nBo,South\n":                             "Ada|Bo",
		"name,house\nAda L,North\nBo B,South\n":                        "Ada L|Bo B",
		"nr,name,score\n1,Ada,3\n,TOTAL,3\n,,3\nMean,,3\n":             "Ada",
		"id,name\n1,Ada\nExported on Monday\n":                         "Ada#1",
		"Name,Surname\nAda,Lee\n":                                      "Ada Lee",
		"Full name,Surname\nAda Lee,Lee\n":                             "Ada Lee",
		"Student,Name\n20417,Ada\n":                                    "Ada",
		"\"id\", \"name\"\n\"1\", \"L, Ada\"\n":                        "L, Ada#1",
		"id,name\n1,Ada\n2,Ada\n":                                      "Ada#1|Ada#2",
		"\ufeffname,code,link,id\n'=Zoë,c,l,'-1\nTotal,d,l,2\n":        "=Zoë#-1|Total#2",
		"Surname,Forename,Student No.\nLee,Ada,001\n":                  "Ada Lee#001",
		"name,id\nAda,12E34\n":                                         "Ada#12E34",
	} {
		must.Equal(t, text, summary(read(t, text, Options{})), want)
	}
}

func TestPlatformExports(t *testing.T) {
	const github = "identifier,github_username,github_id,name\n"
	for name, c := range map[string]struct{ text, want string }{
		"Canvas": {`Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12),Final Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Lee, Ada",71,S1,ada@x.org,A,9,90
"Student, Test",99,,4f2a,A,,
`, "Lee, Ada#71"},
		"Canvas with separate names": {`LastName,FirstName,ID,SIS Login ID,Section,Quiz (12)
    Points Possible,,,,,10.00
Lee,Ada,71,ada,A,9
Student,Test,99,4f2a,A,
`, "Ada Lee#71"},
		"Moodle grades": {`"First name","Last name","ID number",Institution,Department,"Email address","Course total"
Ada,Lee,007,,,ada@x.org,-
`, "Ada Lee#007"},
		"Moodle with a blank ID number": {`"First name",Surname,"ID number","Email address",Groups
Ada,Lee,007,ada@x.org,
Bo,Ng,,bo@x.org,
`, "Ada Lee#ada@x.org|Bo Ng#bo@x.org"},
		"Moodle grading worksheet": {`Identifier,"Full name","Email address",Status,Grade
"Participant 31","Ada Lee",ada@x.org,"No submission",
`, "Ada Lee#Participant 31"},
		"Google Classroom": {`Last Name,First Name,Email Address,Essay
Date,,,3-Mar
Points,,,100
,,Points,100
Class average,,,80
Lee,Ada,ada@x.org,80
`, "Ada Lee#ada@x.org"},
		"Canvas with long names": {`Student,ID
"Fernández-Quiroga y Santamaría, María",1
"Fernández-Quiroga y Santamaría, José",2
`, "Fernández-Quiroga y S., María#1|Fernández-Quiroga y S., José#2"},
		"Brightspace": {`OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator
#001,#al,Lee,Ada,#
`, "Ada Lee##001"},
		"text formulas for Excel": {`Name,ID
Ada,="001"
Bo,"=""002"""
="Cy",=""
`, "Ada#001|Bo#002|Cy"},
		"GitHub Classroom":              {github + "Ada Lee,al,1,addy\nBo Ng,,,\n", "Ada Lee#Ada Lee|Bo Ng#Bo Ng"},
		"GitHub Classroom with emails":  {github + "a@x.org,al,1,Ada\nb@x.org,bn,2,\n", "al#a@x.org|bn#b@x.org"},
		"GitHub Classroom with numbers": {github + "s20417,al,1,Ada\n", "Ada#s20417"},
		"GitHub Classroom grades": {`assignment_name,github_username,roster_identifier,points_awarded
Bot,al,Ada Lee,10
`, "Ada Lee#Ada Lee"},
	} {
		must.Equal(t, name, summary(read(t, c.text, Options{})), c.want)
	}
}

func TestRowsWithOnlyMarkupAreBlank(t *testing.T) {
	for _, text := range []string{"\"1. Ada\"\n\"2. \"\n", "name,code,link\nAda,a,b\n',,\n"} {
		must.Equal(t, text, summary(read(t, text, Options{})), "Ada")
	}
}

func TestChosenColumns(t *testing.T) {
	const text = "Klasse 9b\nNr;Name;Vorname;E-Mail;Login\n1;Lee;Ada;a@x.org;a@x.org\n;Ng;Bo;b@x.org;b@x.org\n"
	r := read(t, text, Options{NameColumns: []string{"vorname", "Name"}, IDColumn: new("NR")})
	must.Equal(t, "the places", summary(r), "Ada Lee#1|Bo Ng")
	must.Equal(t, "the columns", append(r.NameColumns, r.IDColumn), []string{"Vorname", "Name", "Nr"})
	must.Equal(t, "a list", summary(read(t, "Nom\nAda\n", Options{NameColumns: []string{"Nom"}})), "Ada")
	must.Equal(t, "no IDs", summary(read(t, "id,name\n1,Ada\n", Options{IDColumn: new("")})), "Ada")

	wantError(t, text, Options{}, `The columns are "Nr", "Name", "Vorname", "E-Mail", "Login".`)
	wantError(t, text, Options{NameColumns: []string{"Nom"}}, `--name-column: no column has the heading "Nom"`)
	wantError(t, text, Options{NameColumns: []string{"E-Mail"}}, "has email addresses")
	wantError(t, text, Options{NameColumns: []string{"Login"}}, "has email addresses")
	wantError(t, "name,nr\nAda,1\n", Options{IDColumn: new("id")}, `--id-column: no column has the heading "id"`)
	wantError(t, "name,nr,nr\nAda,1,2\n", Options{IDColumn: new("nr")}, "several columns")
	wantError(t, "Ada\nBo\n", Options{IDColumn: new("id")}, "one name per line")
}

func TestNotes(t *testing.T) {
	r := read(t, `Spring term
id,name,score
1,Ada,3
2,Ada,4
,Anna Katharina Elisabeth von der Heide,5
,,12
Total,,12
`, Options{})
	must.Equal(t, "the notes", r.Notes, []string{
		`Skipped line 1 ("Spring term"), which is above the header.`,
		`Skipped line 7 ("Total"), which is not a person.`,
		`Skipped line 6 ("12"), which has no name.`,
		`Line 5 ("Anna Katharina Elisabeth von der Heide") has no ID.`,
		`Shortened the name on line 5 from "Anna Katharina Elisabeth von der Heide" to ` +
			`"Anna K. Elisabeth von der Heide".`,
		"Lines 3 and 4 have the same name, Ada. Only their IDs tell them apart.",
	})
}

func TestRejectedFiles(t *testing.T) {
	const uncertain = "Choose one with --name-column"
	for text, want := range map[string]string{
		"":                                 "the roster has no names",
		"name\n":                           "the roster has no names",
		"Ada\nBo\nADA\n":                   "lines 1 and 3 have the same name, ADA",
		"id,name\n1,Ada\n,Ada\n":           "lines 2 and 3 have the same name, Ada",
		"id,name\n1,Ada\n1,Bo\n":           `lines 2 and 3 have the same ID, "1", in the column "id"`,
		"id,name\n1,Ada\n2,\n":             "line 3 has no name",
		"Nom,Courriel\nAda,a@x.org\n":      uncertain,
		"Surname,Prénom\nLee,Ada\n":        uncertain,
		"Name,First name\nLee,Ada\n":       uncertain,
		"Student,Team name\nAda,Blue\n":    uncertain,
		"Username,Score\nada@x.org,1\n":    uncertain,
		"Ada,1\nBo,2\n":                    "add a header row",
		"Ada\nBo <bo@x.org>\n":             "line 2 has an email address",
		"Ada\nRen\xe9\n":                   "line 2: the text is not valid UTF-8",
		"id,name\n\x01,Ada\n":              "line 2: ",
		"Ada\n" + strings.Repeat("B", 101): "line 2",

		"PK\x03\x04\x00":                       "save the sheet as CSV", // The start of an .xlsx file.
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00": "save the sheet as CSV", // The start of an .xls file.

		"id,name\n1.23457E+11,Ada\n1.23457E+11,Bo\n": "Excel has rounded",
		"id;name\n1;Ada\n1,23457E+11;Bo\n":           `line 3 has the ID "1,23457E+11" in the column "id"`,
		"id,name\n2E+11,Ada\n":                       "Excel has rounded",

		"Maximilian Alexander Featherstonehaugh\nMaximilian Augustus Featherstonehaugh\n": "same name after shortening",

		"identifier,github_username,github_id,name\na@x.org,,,\n": uncertain,

		strings.Repeat("Ada\n", 501):                  "more than 500 names",
		"id,name\n" + strings.Repeat("1,Ada\n", 6000): "more than 500 names",
		strings.Repeat("Ada\n", 2_000_000):            "too large: the limit is 4 MiB",
	} {
		wantError(t, text, Options{}, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("id,name\n1,Ada\n")
	f.Add("~~~\n- \"Ada\"\n~~~")
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := Read(strings.NewReader(text), Options{}); err == nil && len(r.Places) == 0 {
			t.Errorf("%q: got neither a name nor an error", text)
		}
	})
}
