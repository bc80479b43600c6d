package record

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// pgnEscaper escapes a tag value. It replaces quotation marks instead of escaping them, because rating tools ignore
// escapes when they search a line for tags.
var pgnEscaper = strings.NewReplacer(`\`, `\\`, `"`, `''`)

// writePGN writes only the results, without moves. X is written as White, because rating tools assume that White moves
// first.
func writePGN(out *bytes.Buffer, games []Game, _ notation.Style) error {
	tag := func(name, value string) {
		fmt.Fprintf(out, "[%s \"%s\"]\n", name, pgnEscaper.Replace(cmp.Or(value, "?")))
	}
	results := map[match.Outcome]string{match.XWon: "1-0", match.OWon: "0-1", match.Drawn: "1/2-1/2"}
	for _, g := range games {
		result := cmp.Or(results[g.counted()], "*")
		date := "????.??.??"
		if !g.Started.IsZero() {
			date = g.Started.Format("2006.01.02")
		}
		tag("Event", DescribeBoard(g.Rules.Board()))
		tag("Site", g.ID)
		tag("Date", date)
		tag("Round", g.roundText())
		tag("White", g.X.Name)
		tag("Black", g.O.Name)
		tag("Result", result)
		if g.Ruling != match.Undecided {
			tag("Termination", "adjudication")
			tag("AsPlayed", cmp.Or(results[g.Result.Outcome], "*"))
		}
		fmt.Fprintf(out, "\n%s\n\n", result)
	}
	return nil
}
