package computer

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestThinkingTimeRecoversAfterBurst(t *testing.T) {
	q := newQueue()
	for range 5 {
		q.add("ladder", nil)
	}
	var sharers []int
	next := func() { sharers = append(sharers, q.nextRound(t.Context())[0].sharers) }
	for range 4 {
		next()
	}
	// From now on the backlog is short, but never empty.
	for range 2 {
		q.add("ladder", nil)
		next()
	}
	next()
	must.Equal(t, "sharers of each turn", sharers, []int{5, 4, 3, 2, 2, 2, 1})
}
