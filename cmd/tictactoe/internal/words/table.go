package words

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const columnGap = "  "

// Table formats rows as aligned columns. The alignments string has one letter per column: 'l' for left or 'r' for
// right. Unlike text/tabwriter, Table uses display width, so names with wide characters line up.
func Table(alignments string, rows [][]string) (lines []string) {
	widths := columnWidths(rows)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-ansi.StringWidth(cell))
			cells[i] = cell + padding
			if alignments[i] == 'r' {
				cells[i] = padding + cell
			}
		}
		lines = append(lines, strings.TrimRight(strings.Join(cells, columnGap), " "))
	}
	return lines
}

func columnWidths(rows [][]string) []int {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	return widths
}

// Abbreviate shortens a name to a display width by replacing its middle with "..". It keeps the end, because that is
// often all that distinguishes two versions of a program.
func Abbreviate(name string, width int) string {
	const mark, tailWidth = "..", 3
	fullWidth := ansi.StringWidth(name)
	if fullWidth <= width {
		return name
	}
	tail := ansi.TruncateLeft(name, fullWidth-tailWidth, "")
	return ansi.Truncate(name, width-ansi.StringWidth(tail), mark) + tail
}
