package tournament

import (
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

// printCodes prints the roster's entry codes as a table or as CSV.
func (p *printer) printCodes(t client.Tournament, r *remote.Remote) error {
	link, _ := r.ShareLink(t.ID)
	if p.csv {
		return files.WriteCSV(p.Out, codesCSV(t, link))
	}
	if len(t.Roster) == 0 {
		return nil
	}
	rows := [][]string{{"CODE", "NAME", "PERSONAL LINK", "ID"}}
	if !isPageLink(link) {
		rows[0][2] = ""
	}
	for _, place := range namedPlaces(t) {
		rows = append(rows, []string{
			words.Sanitize(place.EntryCode), words.Sanitize(place.Name),
			words.Sanitize(personalLink(link, place)), words.Sanitize(place.ExternalID),
		})
	}
	display.PrintLines(p.Out, words.Table("llll", dropUnusedIDColumn(t, rows)))
	return nil
}

// namedPlaces returns the roster without the entries of deleted players, whose names have been erased.
func namedPlaces(t client.Tournament) []client.Place {
	return slices.DeleteFunc(slices.Clone(t.Roster), func(place client.Place) bool { return place.Name == "" })
}

// personalLink returns "" if link is a HOST:PORT/ID invitation, which means that the server has no web page to share.
func personalLink(link string, place client.Place) string {
	if !isPageLink(link) {
		return ""
	}
	return dial.PersonalLink(link, place.EntryCode)
}

func isPageLink(link string) bool { return strings.Contains(link, "://") }
