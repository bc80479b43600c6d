package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
)

// A progress is a bar on standard error. On a terminal it is redrawn in place,
// and elsewhere it takes a line for each tenth.
type progress struct {
	inPlace bool

	mu sync.Mutex
	// shown is the last percentage that was drawn, and line all that was drawn with it.
	shown int
	line  string
}

func newProgress() *progress {
	return &progress{inPlace: isTerminal(os.Stderr) && os.Getenv("TERM") != "dumb", shown: -10}
}

func (p *progress) show(fraction float64, label string) {
	const width = 30
	percent := int(100 * min(1, fraction))
	line := fmt.Sprintf("[%-*s] %3d%%  %s", width, strings.Repeat("#", percent*width/100), percent, label)
	p.mu.Lock()
	defer p.mu.Unlock()
	if line == p.line || !p.inPlace && percent/10 == p.shown/10 {
		return
	}
	p.shown, p.line = percent, line
	if p.inPlace {
		fmt.Fprint(os.Stderr, "\r", line, "\x1b[K")
	} else {
		fmt.Fprintln(os.Stderr, line)
	}
}

// interrupt prints a line above the bar.
func (p *progress) interrupt(line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.inPlace {
		fmt.Fprint(os.Stderr, "\r", line, "\x1b[K\n", p.line)
	} else {
		fmt.Fprintln(os.Stderr, line)
	}
}

func (p *progress) end() {
	if p.inPlace && p.shown >= 0 {
		fmt.Fprintln(os.Stderr)
	}
}
