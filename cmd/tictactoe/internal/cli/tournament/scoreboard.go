package tournament

import (
	"fmt"
	"slices"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

// A scoreboard shows a tournament as it changes. On a terminal, it redraws the standings in place. Otherwise, it
// prints the standings at the start and at the end, and one line for each change in between.
type scoreboard struct {
	remote  *remote.Remote
	display *display.Display

	// mu guards the output and the fields below, because printConnection is called from other goroutines.
	mu sync.Mutex
	// drawnLines is the number of lines that the next update replaces.
	drawnLines int
	// progress is the line that described the last update.
	progress string
	// notes are the lines for the user that the last update had.
	notes []string
}

func newScoreboard(r *remote.Remote, d *display.Display) *scoreboard {
	return &scoreboard{remote: r, display: d}
}

// show updates the scoreboard. The notes are lines for the user, which appear above the standings.
func (s *scoreboard) show(t client.Tournament, notes ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	width, height := s.display.WindowSize()
	lines, progress := overview(t, width, notes...), words.Progress(t)
	switch {
	case s.display.CanRedraw():
		s.clearLocked()
		if !t.Over() { // Print only what fits, because clear cannot erase lines that have scrolled out of view.
			lines = lines[:min(len(lines), max(height-1, 2))]
			s.drawnLines = len(lines)
		}
		display.PrintLines(s.display.Out, lines)
	case s.progress == "" || t.Over():
		display.PrintLines(s.display.Out, lines)
	default:
		if progress != s.progress {
			fmt.Fprintln(s.display.Out, progress)
		}
		if len(notes) > 0 && !slices.Equal(notes, s.notes) {
			display.PrintLines(s.display.Out, notes)
		}
	}
	s.progress, s.notes = progress, notes
}

// clear removes the standings from a terminal.
func (s *scoreboard) clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clearLocked()
}

func (s *scoreboard) clearLocked() {
	if s.drawnLines > 0 {
		fmt.Fprint(s.display.Out, ansi.CursorPreviousLine(s.drawnLines), ansi.EraseScreenBelow)
		s.drawnLines = 0
	}
}

// printConnection clears the standings and reports a change in the connection.
func (s *scoreboard) printConnection(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clearLocked()
	s.remote.PrintConnection(err)
}
