package stdio

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const statusInterval = 10 * time.Second

// A Progress is a progress bar on standard error. On a terminal it is redrawn in place. Elsewhere it prints
// a line for every ten percent. It is safe for concurrent use.
type Progress struct {
	out     io.Writer
	inPlace bool

	mu sync.Mutex
	// percent and line are the values that were last drawn.
	percent int
	line    string
	drawnAt time.Time
}

// NewProgress returns a bar that is not drawn until it is first updated.
func (s Streams) NewProgress() *Progress {
	return &Progress{out: s.Err, inPlace: CanRedraw(s.Err), percent: -10}
}

// Update draws the bar at a fraction from 0 to 1.
func (p *Progress) Update(fraction float64, label string) {
	const width = 30
	percent := int(100 * min(1, fraction))
	line := fmt.Sprintf("[%-*s] %3d%%  %s", width, strings.Repeat("#", percent*width/100), percent, label)
	p.mu.Lock()
	defer p.mu.Unlock()
	if line == p.line || !p.inPlace && percent/10 == p.percent/10 {
		return
	}
	p.percent = percent
	p.draw(line)
}

// Status draws a line instead of the bar, for work whose length is unknown. Outside a terminal, it prints at most one
// line in statusInterval.
func (p *Progress) Status(line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if line != p.line && (p.inPlace || time.Since(p.drawnAt) >= statusInterval) {
		p.draw(line)
	}
}

func (p *Progress) draw(line string) {
	p.line, p.drawnAt = line, time.Now()
	if p.inPlace {
		fmt.Fprint(p.out, "\r", line, ansi.EraseLineRight)
	} else {
		fmt.Fprintln(p.out, line)
	}
}

// PrintAbove prints a line above the bar.
func (p *Progress) PrintAbove(line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.inPlace {
		fmt.Fprint(p.out, "\r", line, ansi.EraseLineRight, "\n", p.line)
	} else {
		fmt.Fprintln(p.out, line)
	}
}

// Erase removes the bar from a terminal.
func (p *Progress) Erase() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.inPlace && p.line != "" {
		p.draw("")
	}
}

// End moves the cursor below the bar.
func (p *Progress) End() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.inPlace && p.line != "" {
		fmt.Fprintln(p.out)
	}
}
