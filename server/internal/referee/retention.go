package referee

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// deletionSize is how many games one write deletes. It is small, as moves share its commit.
const deletionSize = 50

// deleteOld deletes the games that ended longer ago than the retention.
func (r *Referee) deleteOld(ctx context.Context) {
	before := time.Now().Add(-r.config.Retention)
	defer r.cache.evictEnded(before)
	for {
		old, err := r.config.Reader.Ended(ctx, before, deletionSize)
		if err != nil || len(old) == 0 {
			return
		}
		if err := r.config.Writer.Write(store.Write{Deletions: old}); err != nil {
			return
		}
	}
}
