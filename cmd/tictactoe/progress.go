package main

import (
	"fmt"
	"os"
	"strings"
)

// A progress is a bar on standard error. On a terminal it is redrawn in place,
// and elsewhere it takes a line for each tenth.
type progress struct {
	inPlace bool
	// shown is the last percentage that was drawn.
	shown int
}

func newProgress() *progress {
	return &progress{inPlace: isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb", shown: -10}
}

func (p *progress) show(fraction float64, label string) {
	const width = 30
	percent := int(100 * min(1, fraction))
	if percent == p.shown || !p.inPlace && percent/10 == p.shown/10 {
		return
	}
	p.shown = percent
	line := fmt.Sprintf("[%-*s] %3d%%  %s", width, strings.Repeat("#", percent*width/100), percent, label)
	if p.inPlace {
		fmt.Fprint(os.Stderr, "\r", line, "\x1b[K")
	} else {
		fmt.Fprintln(os.Stderr, line)
	}
}

func (p *progress) end() {
	if p.inPlace && p.shown >= 0 {
		fmt.Fprintln(os.Stderr)
	}
}
