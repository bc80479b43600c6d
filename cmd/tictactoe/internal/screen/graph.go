package screen

import (
	"fmt"
	"math"
	"strings"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine/bot"
)

// graph returns a game's swing in one line, with a bar for each position that is higher the better it is
// for X. The bar of one step stands in brackets. Where there is no room for all, it shows those around that.
func (c *canvas) graph(analyses []bot.Analysis, step int) string {
	bars := []rune("▁▂▃▄▅▆▇█")
	if c.ascii {
		bars = []rune("0123456789")
	}
	label := fmt.Sprintf(" %-6s", words.Outlook(analyses[step]))
	room := min(len(analyses), max(1, c.width-len(label)-len("[]")))
	first := max(0, min(step-room/2, len(analyses)-room))
	var line strings.Builder
	for n := first; n < first+room; n++ {
		bar := string(bars[int(math.Round(analyses[n].XShare*float64(len(bars)-1)))])
		if n == step {
			bar = "[" + bar + "]"
		}
		line.WriteString(bar)
	}
	return line.String() + label
}
