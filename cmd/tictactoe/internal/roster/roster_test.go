package roster

import (
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	for text, want := range map[string]string{
		"Ada\nBo":                                             "Ada|Bo",
		"\ufeff Ada  L \r\n\r\nBo\r\n":                        "Ada L|Bo",
		"\xff\xfeA\x00\r\x00\n\x00B\x00":                      "A|B",
		"Name\nAda\nBo\n":                                     "Ada|Bo",
		"Lovelace, Ada\nBo, B\n":                              "Lovelace, Ada|Bo, B",
		"\"Lovelace, Ada\"\n\"Bo \"\"B\"\"\"\n":               `Lovelace, Ada|Bo "B"`,
		"Ada,,\n,,\nBo,,\n":                                   "Ada|Bo",
		"id,Student Name,email\n1,\"L, Ada\",a@x\n2,Bo,b@x\n": "L, Ada|Bo",
		"sep=;\nLast name;First name\nL;Ada\nB;Bo\n":          "Ada L|Bo B",
		"Class list\n\nid\tname\n1\tAda\n\t\n2\tBo\n":         "Ada|Bo",
		"email,student\na@x,Ada\n":                            "Ada",

		"":                        "the roster has no names",
		"name\n":                  "the roster has no names",
		"Ada\nBo\nADA\n":          "lines 1 and 3 have the same name, ADA",
		"id,name\n1,Ada\n2,\n":    "line 3 has no name",
		"Nom,Courriel\nAda,a@x\n": `has no "name" column`,
		"Ada\nRen\xe9\n": "line 2: the text is not valid UTF-8: " +
			"specify the file's encoding with --encoding",
		"Ada\n" + strings.Repeat("B", 33):            "line 2",
		strings.Repeat("Ada\n", 501):                 "more than 500 names",
		"id,name\n" + strings.Repeat("1,Ada\n", 600): "more than 500 names",
		strings.Repeat("Ada\n", 2_000_000):           "too large: the limit is 4 MiB",
		"PK\x03\x04\x00":                             "not a text file",
	} {
		names, err := Read(strings.NewReader(text), nil)
		if err == nil && strings.Join(names, "|") != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %q, %v; want %s", text, names, err, want)
		}
	}
}
