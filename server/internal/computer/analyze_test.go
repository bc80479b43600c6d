package computer

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
)

func classic() *engine.Game { return new(engine.Game) }

func TestCanceledAnalysesCannotFillQueue(t *testing.T) {
	c := newComputer()
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	for i := range maxAnalyses + 1 {
		_, err := c.Analyze(canceled, "ada", classic)
		if want := i == maxAnalyses; errors.Is(err, ErrTooManyAnalyses) != want {
			t.Fatalf("call %d: got %v, want ErrTooManyAnalyses = %v", i+1, err, want)
		}
	}

	ctx, stop := context.WithCancel(t.Context())
	go c.run(ctx)
	for range maxAnalyses + 1 { // Each round also removes one of ada's canceled analyses.
		if a, err := c.Analyze(wait.Context(t), "bo", classic); err != nil || a.Proved != engine.Draw {
			t.Fatalf("analysis for another player: got %+v, %v, want a proved draw", a, err)
		}
	}
	_, err := c.Analyze(wait.Context(t), "ada", func() *engine.Game { panic("a fault") })
	if err == nil || !strings.Contains(err.Error(), "a fault") {
		t.Errorf("after a panic: got %v, want an error with the panic's value", err)
	}
	stop()
	wait.Receive(t, "the computer to stop", c.stopped)
	if _, err := c.Analyze(wait.Context(t), "ada", classic); !errors.Is(err, jobs.ErrStopping) {
		t.Errorf("after stopping: got %v, want ErrStopping", err)
	}
}
