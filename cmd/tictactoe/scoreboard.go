package main

import (
	"fmt"
	"os"

	"github.com/charmbracelet/x/ansi"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

// A scoreboard shows a tournament as it changes. On a terminal it redraws the table in
// place. Elsewhere it prints the table at first and at last, and a line for each change between.
type scoreboard struct {
	inPlace bool
	// drawn is how many lines are to be drawn over, and progress is the last that was told.
	drawn    int
	progress string
}

func (d *display) scoreboard() *scoreboard {
	return &scoreboard{inPlace: !d.plain && os.Getenv("TERM") != "dumb" && isTerminal(os.Stdout)}
}

func (s *scoreboard) show(t client.Tournament) {
	lines, progress := overview(t), words.Progress(t)
	switch {
	case s.inPlace:
		s.clear()
		if _, height := windowSize(); !t.Over() { // What has scrolled away could not be drawn over.
			lines = lines[:min(len(lines), max(height-1, 2))]
			s.drawn = len(lines)
		}
		printLines(os.Stdout, lines)
	case s.progress == "" || t.Over():
		printLines(os.Stdout, lines)
	case progress != s.progress:
		fmt.Println(progress)
	}
	s.progress = progress
}

// clear takes the table off a terminal.
func (s *scoreboard) clear() {
	if s.drawn > 0 {
		fmt.Print(ansi.CursorPreviousLine(s.drawn), ansi.EraseScreenBelow)
		s.drawn = 0
	}
}

// tellOfConnection must be called between two tables, as a watch does.
func (s *scoreboard) tellOfConnection(err error) {
	s.clear()
	tellOfConnection(err)
}
