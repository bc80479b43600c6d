package bridge

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestSlowProbeUsesOnlyPartOfATurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reports := 0
		b := New(Config{Report: func(string, string) { reports++ }})
		running := &probe{done: make(chan struct{})}
		b.probes.Store(engine.Rules{Size: 15}, running)
		turn := func(clockRunning bool) (ownStep bool, waited time.Duration) {
			ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
			defer cancel()
			began := time.Now()
			ownStep = b.playsOwnStep(ctx, client.Game{Rules: client.Rules{Size: 15}, ClockRunning: clockRunning})
			return ownStep, time.Since(began)
		}
		for clockRunning, want := range map[bool]time.Duration{true: time.Second, false: 5 * time.Second} {
			ownStep, waited := turn(clockRunning)
			must.Equal(t, "the engine plays the step", ownStep, false)
			must.Equal(t, "the wait", waited, want)
		}

		running.supported = true
		close(running.done)
		ownStep, waited := turn(true)
		must.Equal(t, "the engine plays the step after the probe", ownStep, true)
		must.Equal(t, "the wait after the probe", waited, 0)
		must.Equal(t, "the number of reports", reports, 2)
	})
}
