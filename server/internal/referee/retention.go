package referee

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// purgeSize is how many games one write deletes: few, as moves share its commit.
const purgeSize = 50

// purge deletes the games that ended longer ago than the retention.
func (r *Referee) purge(ctx context.Context) {
	every(ctx, min(r.retention, time.Minute), func() {
		old := store.Purge{Before: time.Now().Add(-r.retention), Limit: purgeSize}
		for ctx.Err() == nil && r.write(old) == nil {
			continue
		}
		r.rooms.forgetEnded(old.Before)
	})
}
