package dial

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]invite{
		" k7m2 9xq4 ":                           {ID: "k7m2 9xq4"},
		"host:1/id":                             {Address: "host:1", ID: "id"},
		"host:1/id/":                            {Address: "host:1", ID: "id"},
		"tictactoe join host:1/id --name guest": {Address: "host:1", ID: "id"},
		"host/id":                               {Address: "host:50051", ID: "id"},
		":7/id":                                 {Address: "localhost:7", ID: "id"},
		"[::1]:7/id":                            {Address: "[::1]:7", ID: "id"},
		"::1/id":                                {Address: "[::1]:50051", ID: "id"},
		"":                                      {},
		"host:1":                                {},
		"host:1/":                               {},
		"host:0/id":                             {},
		"host:65536/id":                         {},
		"unix:/run/x/id":                        {},
		"two words:1/id":                        {},
		"[::1%\x1b]:7/id ":                      {},
	} {
		if got, err := parseInvite(text); (err == nil) != (want != invite{}) || err == nil && got != want {
			t.Errorf("parseInvite(%q) = %+v, %v, want %+v", text, got, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"id", "host:1/id", "[::1]:7/id", "::/:", "http://host/id"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if i, err := parseInvite(text); err == nil && i.Address != "" {
			if again, err := parseInvite(i.Address + "/" + i.ID); again != i {
				t.Fatalf("round trip of %q: got %+v, %v, want %+v", text, again, err, i)
			}
		}
	})
}

func TestParseLink(t *testing.T) {
	i, err := parseInvite("https://games.example/under/id?utm_source=chat#top")
	if err != nil || i.ID != "id" || i.Page.String() != "https://games.example/under/" {
		t.Errorf("got %+v, %v, want ID id and Page https://games.example/under/", i, err)
	}
	if _, err := parseInvite("http://games.example:8080/"); err == nil {
		t.Error("link without a game id: got no error, want one")
	}
}

func TestParsePastedInvitation(t *testing.T) {
	const id = "k7m2-9xq4"
	for _, form := range []string{
		"%s", "%s.", "(%s)", "<%s>", "(%s).", "“%s”,", "`%s`", "\u200b%s\r\n", "%s/", "tictactoe join %s", "**%s**!",
	} {
		for _, prefix := range []string{"", "host:1/", "[::1]:7/", "https://games.example/under/"} {
			text := fmt.Sprintf(form, prefix+id)
			i := must.Do(parseInvite(text))(t)
			got := i.ID
			if i.Page != nil {
				got = i.Page.String() + i.ID
			} else if i.Address != "" {
				got = i.Address + "/" + i.ID
			}
			must.Equal(t, fmt.Sprintf("the invitation in %q", text), got, prefix+id)
		}
	}
	for _, text := range []string{
		"Play me: http://h/k7m2-9xq4/?utm_source=x now", "[a game](http://h/k7m2-9xq4)",
		"k7m2–9xq4", "http://h/k7m2-9xq4%3E",
	} {
		if i, err := parseInvite(text); err != nil || i.ID != id {
			t.Errorf("parseInvite(%q) = %+v, %v, want ID %s", text, i, err, id)
		}
	}
	for _, text := range []string{"./g.json", "g.json", "games/g.sgf", "~/g", `games\g`, "/tmp/g"} {
		if _, err := parseInvite(text); err == nil || !strings.Contains(err.Error(), "looks like a file") {
			t.Errorf("parseInvite(%q): got %v, want a 'looks like a file' error", text, err)
		}
	}
}
