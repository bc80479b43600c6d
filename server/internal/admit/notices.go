package admit

import (
	"log/slog"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// noticeInterval is the minimum time between two log messages about the same limit.
const noticeInterval = time.Minute

// Notices logs which limits are being exceeded. It logs each limit at most once per noticeInterval, instead of once for
// each call.
type Notices struct {
	log *slog.Logger

	mu     sync.Mutex
	limits map[string]notice
}

type notice struct {
	logged time.Time
	// count is the number of times that the limit has been exceeded since it was last logged.
	count int
}

// NewNotices returns a Notices that writes to log.
func NewNotices(log *slog.Logger) *Notices { return &Notices{log: log, limits: map[string]notice{}} }

// Record reports that a caller has exceeded a limit. player is nil for an anonymous caller.
func (n *Notices) Record(limit *Error, from Address, player *match.Player) {
	n.mu.Lock()
	defer n.mu.Unlock()
	last := n.limits[limit.What]
	last.count++
	if time.Since(last.logged) >= noticeInterval {
		attrs := []any{"limit", limit.What, "times", last.count, "from", from.String()}
		if player != nil {
			attrs = append(attrs, "player", player.ID)
		}
		n.log.Warn("limit exceeded", attrs...)
		last = notice{logged: time.Now()}
	}
	n.limits[limit.What] = last
}
