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

func TestAPlayerWhoHangsUpCannotFillTheLine(t *testing.T) {
	c := newComputer()
	gone, hangUp := context.WithCancel(t.Context())
	hangUp()
	for i := range maxAnalyses + 1 {
		if _, err := c.Analyze(gone, "ada", classic); errors.Is(err, ErrTooManyAnalyses) != (i == maxAnalyses) {
			t.Fatalf("call %d: %v", i+1, err)
		}
	}

	life, stop := context.WithCancel(t.Context())
	go c.Run(life)
	for range maxAnalyses + 1 { // Each round takes one of hers too.
		if a, err := c.Analyze(wait.Context(t), "bo", classic); err != nil || a.Proved != engine.Draw {
			t.Fatalf("another player got %+v, %v", a, err)
		}
	}
	if _, err := c.Analyze(wait.Context(t), "ada", func() *engine.Game { panic("a fault") }); err == nil || !strings.Contains(err.Error(), "a fault") {
		t.Errorf("after a panic: %v", err)
	}
	stop()
	wait.Receive(t, "the computer to stop", c.stopped)
	if _, err := c.Analyze(wait.Context(t), "ada", classic); !errors.Is(err, jobs.ErrStopping) {
		t.Errorf("once it has stopped: %v", err)
	}
}
