package roster

import (
	"regexp"
	"strings"
)

var (
	// separatorLine matches the line, such as "sep=;", that some spreadsheets write at the start of a CSV file.
	separatorLine = regexp.MustCompile(`^(?i)"?sep=.?"?\n`)
	// textFormula matches a cell such as ="001", which some exports write so that Excel keeps the leading zeros.
	textFormula = regexp.MustCompile(`^="([^"]*)"$`)
	// fenceLine matches the line that opens or closes a code block in Markdown.
	fenceLine = regexp.MustCompile("(?m)^[ \t]*(```|~~~)[^\n]*$")
	// listMarker matches the bullet or the number at the start of a list item.
	listMarker = regexp.MustCompile(`^([-*•]|\d{1,3}[.)]) `)
)

// removeWrapping removes the text that a spreadsheet or a chat puts around a roster. Line numbers do not change.
func (r *Roster) removeWrapping(text string) string {
	text = separatorLine.ReplaceAllString(text, "\n")
	fences := fenceLine.FindAllStringIndex(text, 3)
	if len(fences) != 2 {
		return fenceLine.ReplaceAllString(text, "")
	}
	before, inside, after := text[:fences[0][0]], text[fences[0][1]:fences[1][0]], text[fences[1][1]:]
	if strings.TrimSpace(before+after) != "" {
		r.note("Skipped the text outside the Markdown code block.")
	}
	return strings.Repeat("\n", strings.Count(before, "\n")) + inside
}

// removeListMarkers removes the bullets or numbers from a list of names, if every name has one.
func removeListMarkers(rows []row) {
	for _, r := range rows {
		if !listMarker.MatchString(r.cells[0]) {
			return
		}
	}
	for _, r := range rows {
		r.cells[0] = listMarker.ReplaceAllString(r.cells[0], "")
	}
}
