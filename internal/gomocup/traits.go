package gomocup

import (
	"context"
	"strings"
	"sync/atomic"
	"time"
)

// aboutTimeout is how long to wait for an idle engine's first reply to ABOUT, which some engines never send.
const aboutTimeout = time.Second

// Traits holds what is known about a program from its reply to ABOUT. All of its processes share one, so a program that
// ignores ABOUT is waited for only once. The zero value is ready to use.
type Traits struct{ asked, answersAbout, isRapfi atomic.Bool }

// isAbout reports whether a line is a reply to ABOUT, which has fields such as name="Rapfi". Some old engines reply
// with free text, but that cannot be told from their other output.
func isAbout(line string) bool { return strings.Contains(line, `="`) }

// learn records a reply to ABOUT, however late it arrives.
func (t *Traits) learn(about string) {
	t.answersAbout.Store(true)
	if strings.Contains(strings.ToLower(about), "rapfi") {
		t.isRapfi.Store(true)
	}
}

// identify sends ABOUT and waits for the reply, unless another process of the program has been asked. UNKNOWN counts as
// an answer. ERROR does not, because it could not be told from a complaint about a setting.
func (e *Engine) identify(ctx context.Context) {
	traits := e.process.program.Traits
	if traits.asked.Load() {
		return
	}
	defer traits.asked.Store(true)
	if e.tryCommand(ctx, "ABOUT", aboutTimeout) == "UNKNOWN" {
		traits.answersAbout.Store(true)
	}
}
