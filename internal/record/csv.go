package record

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/notation"
)

var csvHeader = []string{
	"id", "started", "x", "o", "result", "reason", "size", "win_length", "clock_s", "increment_s",
	"move_count", "moves", "times_ms", "illegal_move", "round", "variant", "opening_move_count",
}

func writeCSV(out *bytes.Buffer, games []Game, style notation.Style) error {
	var rows [][]string
	for _, g := range games {
		var started, clock, increment, illegal string
		if !g.Started.IsZero() {
			started = g.Started.UTC().Format(time.RFC3339)
		}
		if g.Rules.Clock.Enabled() {
			clock = seconds(g.Rules.Clock.Initial)
			increment = seconds(g.Rules.Clock.Increment)
		}
		if g.Illegal != nil {
			illegal = EscapeCSV(style.On(g.Rules.Size).Name(*g.Illegal))
		}
		var cells, times []string
		for _, move := range g.Moves {
			cells = append(cells, style.On(g.Rules.Size).Name(move.Cell))
			times = append(times, strconv.FormatInt(move.Took.Milliseconds(), 10))
		}
		id := g.ID
		// An ID in the server's format is safe in a spreadsheet, and must stay unchanged because scripts search by it.
		if canonical, _ := match.ParseID(id); string(canonical) != id {
			id = EscapeCSV(id)
		}
		rows = append(rows, []string{
			id, started, EscapeCSV(g.X.Name), EscapeCSV(g.O.Name), outcomes[g.Result.Outcome], reasons[g.Result.Reason],
			strconv.Itoa(g.Rules.Size), strconv.Itoa(g.Rules.WinLength), clock, increment,
			strconv.Itoa(len(g.Moves)), strings.Join(cells, " "), strings.Join(times, " "), illegal, g.roundText(),
			g.Rules.Variant.String(), strconv.Itoa(g.OpeningMoveCount),
		})
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// formulaAfterSemicolon matches the start of a formula in a spreadsheet that uses semicolons as the field separator.
var formulaAfterSemicolon = regexp.MustCompile(`;([\s"]*[-=+@])`)

// EscapeCSV escapes a CSV field. It inserts an apostrophe before any text that a spreadsheet might interpret as a
// formula, a number or a date.
func EscapeCSV(name string) string {
	name = formulaAfterSemicolon.ReplaceAllString(name, ";'$1")
	if name == "" || beginsWithLetter(name) {
		return name
	}
	return "'" + name
}
