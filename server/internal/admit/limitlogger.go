package admit

import (
	"log/slog"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// limitLogInterval is the minimum time between two log messages about the same limit.
const limitLogInterval = time.Minute

// LimitLogger logs which limits are being exceeded. It logs each limit at most once per limitLogInterval, instead of
// once for each call.
type LimitLogger struct {
	log *slog.Logger

	mu     sync.Mutex
	limits map[string]limitLogState
}

type limitLogState struct {
	logged time.Time
	// count is the number of times that the limit has been exceeded since it was last logged.
	count int
}

// NewLimitLogger returns a LimitLogger that writes to log.
func NewLimitLogger(log *slog.Logger) *LimitLogger {
	return &LimitLogger{log: log, limits: map[string]limitLogState{}}
}

// Record reports that a caller has exceeded a limit. player is nil for an anonymous caller.
func (l *LimitLogger) Record(limit *Error, from Address, player *match.Player) {
	l.mu.Lock()
	defer l.mu.Unlock()
	last := l.limits[limit.What]
	last.count++
	if time.Since(last.logged) >= limitLogInterval {
		attrs := []any{"limit", limit.description(), "times", last.count, "from", from.String()}
		if player != nil {
			attrs = append(attrs, "player", player.ID)
		}
		l.log.Warn("limit exceeded", attrs...)
		last = limitLogState{logged: time.Now()}
	}
	l.limits[limit.What] = last
}
