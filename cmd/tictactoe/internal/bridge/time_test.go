package bridge

import (
	"context"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

const ms = time.Millisecond

// turnWith returns a turn at 100ms+10ms with the given time on the clock.
func turnWith(left time.Duration) client.Game {
	now := time.Now()
	return client.Game{
		Rules: client.Rules{Size: 3, WinLength: 3, Clock: client.Clock{Initial: 100 * ms, Increment: 10 * ms}},
		Turn:  engine.X, XTimeLeft: left, ClockRunning: true, Updated: now, Deadline: now.Add(left),
	}
}

func TestEngineThatUsesAllItsTimeSurvivesShortClock(t *testing.T) {
	const overhead, hiccup = 2 * ms, 25 * ms
	left := 100 * ms
	for move := range 200 {
		game := turnWith(left)
		within := left - min(50*ms, left/2) // This is the SDK's deadline for a short turn.
		told := max(timeFor(game, within, 0).Move, ms)
		if told+overhead+hiccup > within {
			t.Fatalf("move %d: the engine is told %v, but is killed after %v", move, told, within)
		}
		must.Equal(t, "a hang is the engine's fault", hadChanceToThink(game, within), true)
		left += game.Rules.Clock.Increment - told - overhead
	}
}

func TestEngineIsNotBlamedForTimeSpentElsewhere(t *testing.T) {
	must.Equal(t, "10 ms of 100 ms", hadChanceToThink(turnWith(100*ms), 10*ms), false)
	must.Equal(t, "90 ms of a minute", hadChanceToThink(turnWith(time.Minute), 90*ms), false)
	must.Equal(t, "100 ms of a minute", hadChanceToThink(turnWith(time.Minute), 100*ms), true)
}

func TestComputerMovesAfterTheSafetyDeadline(t *testing.T) {
	ctx, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()
	must.Do(Computer{Level: bot.Expert}.Choose(ctx, turnWith(100*ms)))(t)
}
