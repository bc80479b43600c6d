package screen

import (
	"fmt"
	"math"
	"strings"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine/bot"
)

// graph returns a one-line bar chart of X's expected share of the points in each position. The bar for the given step
// is in brackets. If the bars do not all fit, it shows those around that step.
func (c *canvas) graph(analyses []bot.Analysis, step int) string {
	bars := []rune("▁▂▃▄▅▆▇█")
	if c.ascii {
		bars = []rune("0123456789")
	}
	label := fmt.Sprintf(" %-6s", words.Evaluation(analyses[step]))
	visible := min(len(analyses), max(1, c.width-len(label)-len("[]")))
	first := max(0, min(step-visible/2, len(analyses)-visible))
	var line strings.Builder
	for n := first; n < first+visible; n++ {
		bar := string(bars[int(math.Round(analyses[n].XShare*float64(len(bars)-1)))])
		if n == step {
			bar = "[" + bar + "]"
		}
		line.WriteString(bar)
	}
	return line.String() + label
}
