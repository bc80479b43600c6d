package screen

import (
	"cmp"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// A hint tells of a key. Its short form, if it has one, is for a narrow window.
type hint struct{ long, short string }

// fit returns the line of keys. If the window is too narrow, it uses the short forms,
// and then leaves the last hints out.
func (c *canvas) fit(hints []hint) string {
	var long, short []string
	for _, h := range hints {
		long = append(long, h.long)
		short = append(short, cmp.Or(h.short, h.long))
	}
	line := strings.Join(long, c.dot)
	for n := len(short); n > 0 && ansi.StringWidth(line) > c.width; n-- {
		line = strings.Join(short[:n], c.dot)
	}
	return line
}
