package admit

import (
	"log/slog"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// noticeInterval is how often each limit may be logged.
const noticeInterval = time.Minute

// Notices tell the operator which limits bite, without a line for each call.
type Notices struct {
	log *slog.Logger

	mu     sync.Mutex
	limits map[string]notice
}

type notice struct {
	logged time.Time
	// since counts the times that the limit has bitten since then.
	since int
}

// NewNotices returns notices that go to a log.
func NewNotices(log *slog.Logger) *Notices { return &Notices{log: log, limits: map[string]notice{}} }

// Note says that a limit has bitten a caller, whose player may be nil.
func (n *Notices) Note(limit *Error, from Address, player *match.Player) {
	n.mu.Lock()
	defer n.mu.Unlock()
	last := n.limits[limit.What]
	last.since++
	if time.Since(last.logged) >= noticeInterval {
		attrs := []any{"limit", limit.What, "times", last.since, "from", from.String()}
		if player != nil {
			attrs = append(attrs, "player", player.ID)
		}
		n.log.Warn("limit exceeded", attrs...)
		last = notice{logged: time.Now()}
	}
	n.limits[limit.What] = last
}
