package referee

import (
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// uptime knows since when players have been able to move.
type uptime struct {
	log      *slog.Logger
	onHealth func(healthy bool)

	mu    sync.Mutex
	since time.Time
	down  bool
}

// observe returns err, and notes whether it shows that the store is away.
func (u *uptime) observe(err error) error {
	if !errors.Is(err, store.ErrUnavailable) {
		return err
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	if !u.down {
		u.down = true
		u.log.Error("the store is unavailable; calls get TRY_AGAIN until it is back", "error", err)
		u.onHealth(false)
	}
	return err
}

// resume notes that play is possible again, after an outage or a pause.
func (u *uptime) resume(now time.Time) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.since = now
	if u.down {
		u.down = false
		u.log.Info("the store is back")
		u.onHealth(true)
	}
}

func (u *uptime) state() (since time.Time, down bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.since, u.down
}
