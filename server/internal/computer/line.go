package computer

import (
	"cmp"
	"context"
	"sync"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A line holds the turns that wait, and serves their opponents in rounds: one turn
// of each. So whoever keeps many games going slows and weakens only their own. A
// tournament counts as one opponent.
type line struct {
	// filled holds a token while any turn waits.
	filled chan struct{}

	mu       sync.Mutex
	backlogs map[string]*backlog
	turns    int
}

// A backlog is the turns in one opponent's games.
type backlog struct {
	games []*match.Snapshot
	// peak is the most that it has held.
	peak int
}

// A job is a turn to play. It shares the time for one with the others in its
// round, and its part of that with the others in its backlog.
type job struct {
	game    *match.Snapshot
	sharers int
}

func newLine() *line { return &line{filled: make(chan struct{}, 1), backlogs: map[string]*backlog{}} }

// add reports whether there was room for a turn.
func (l *line) add(game *match.Snapshot) bool {
	opponent := cmp.Or(string(game.Setup.Tournament), game.Seats.Holder(game.Turn().Opponent()).ID)
	l.mu.Lock()
	defer l.mu.Unlock()
	b := l.backlogs[opponent]
	if b == nil {
		b = &backlog{}
		l.backlogs[opponent] = b
	} else if l.turns >= maxQueuedTurns {
		return false
	}
	b.games = append(b.games, game)
	b.peak = max(b.peak, len(b.games))
	l.turns++
	l.signal()
	return true
}

func (l *line) signal() {
	select {
	case l.filled <- struct{}{}:
	default:
	}
}

// nextRound waits for turns, and takes the oldest of each opponent. It returns
// none once ctx has ended.
func (l *line) nextRound(ctx context.Context) (round []job) {
	select {
	case <-l.filled:
	case <-ctx.Done():
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	opponents := len(l.backlogs)
	for opponent, b := range l.backlogs {
		round = append(round, job{game: b.games[0], sharers: opponents * b.peak})
		b.games = b.games[1:]
		if len(b.games) == 0 {
			delete(l.backlogs, opponent)
		}
	}
	l.turns -= len(round)
	if l.turns > 0 {
		l.signal()
	}
	return round
}
