package screen

import (
	"charm.land/lipgloss/v2"

	"github.com/tictactoe/tictactoe/engine"
)

// A theme holds the styles and symbols of the screen. Its two colors are mid-tones that are readable on both light and
// dark backgrounds. No information is conveyed by color alone.
type theme struct {
	marks      [3]lipgloss.Style
	dim, bold  lipgloss.Style
	pointer    string
	dot        string
	directions [4]string // arrows for up, down, left and right
}

func newTheme(t Terminal) theme {
	plain := lipgloss.NewStyle()
	th := theme{
		dim: plain.Faint(true), bold: plain.Bold(true),
		pointer: "▸", dot: " · ", directions: [4]string{"↑", "↓", "←", "→"},
	}
	th.marks = [...]lipgloss.Style{engine.None: th.dim, engine.X: th.bold, engine.O: th.bold}
	if !t.NoColor {
		th.marks[engine.X] = th.bold.Foreground(lipgloss.Color("166"))
		th.marks[engine.O] = th.bold.Foreground(lipgloss.Color("32"))
	}
	if t.ASCII {
		th.pointer = ">"
		th.dot = " | "
		th.directions = [4]string{"^", "v", "<", ">"}
	}
	return th
}
