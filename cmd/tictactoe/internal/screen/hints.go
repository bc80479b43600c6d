package screen

import (
	"cmp"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// A keyHint describes a key binding. The optional short form is used in a narrow window.
type keyHint struct{ long, short string }

var selectCell = keyHint{"arrows+Enter, click or type b2", "type b2"}

// fit returns the line of key hints. If the window is too narrow, it uses the short forms. If the line still does not
// fit, it drops hints from the end.
func (c *canvas) fit(hints []keyHint) string {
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
