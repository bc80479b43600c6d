package gomocup

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	// MaxMemoryKey is the INFO key for the number of bytes that an engine may use.
	MaxMemoryKey = "max_memory"
	// defaultMaxMemory is 350 MB, which is the limit of Gomocup and the default of c-gomoku-cli.
	defaultMaxMemory = "367001600"
	// aboutTimeout is how long to wait for the reply to ABOUT, which some engines never send.
	aboutTimeout = 5 * time.Second
)

// An Info is a setting that is sent to an engine as an INFO command. Keys are not case-sensitive.
type Info struct{ Key, Value string }

// sendSettings sends the rule, the memory limit and the program's own settings. The rule comes first, because an
// engine's memory use can depend on it.
func (e *Engine) sendSettings() {
	settings := e.process.program.Info
	lines := []string{fmt.Sprint("INFO rule ", ruleCodes[e.variant])}
	if !slices.ContainsFunc(settings, func(i Info) bool { return strings.EqualFold(i.Key, MaxMemoryKey) }) {
		lines = append(lines, "INFO "+MaxMemoryKey+" "+defaultMaxMemory)
	}
	for _, setting := range settings {
		lines = append(lines, "INFO "+setting.Key+" "+setting.Value)
	}
	e.process.send(lines...)
}

// AwaitSettings waits until the engine has applied the settings that Start or SetRules sent, which can be slow if it
// allocates memory or loads weights. INFO has no reply, so AwaitSettings sends ABOUT and waits for the reply to that.
//
// confirmed is false if the engine does not reply within aboutTimeout. It can still play. complaint is the first ERROR
// line that the settings caused, or "".
func (e *Engine) AwaitSettings(ctx context.Context) (confirmed bool, complaint string, err error) {
	e.process.wantsFreeText.Store(true)
	defer e.process.wantsFreeText.Store(false)
	timeout := time.NewTimer(aboutTimeout)
	defer timeout.Stop()
	e.process.send("ABOUT")
	for {
		select {
		case line, running := <-e.process.replies:
			if !running {
				return false, "", fmt.Errorf("%w (%s)", ErrCrashed, e.process.exitDescription())
			}
			if word, _ := split(line); word != "ERROR" {
				return true, complaint, nil
			} else if complaint == "" {
				complaint = line
			}
		case <-timeout.C:
			return false, "", nil // An ERROR was probably the reply to ABOUT.
		case <-ctx.Done():
			e.process.kill()
			return false, "", ctx.Err()
		}
	}
}
