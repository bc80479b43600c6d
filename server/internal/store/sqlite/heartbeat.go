package sqlite

import (
	"time"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// A heartbeat tracks the time of the last commit and records outages, as described in store/heartbeat.go.
type heartbeat struct {
	// stored is when the durable heartbeat was last updated, or zero if that is unknown.
	stored time.Time
	// idle is the time of the last commit that changed nothing.
	idle time.Time
	// runID identifies this run of the server. See wal.go.
	runID int32
}

// renew updates the heartbeat as part of every commit. Set changed if the commit has applied any write.
func (h *heartbeat) renew(tx *transactor, now time.Time, tolerance time.Duration, changed bool) {
	if now.Sub(h.stored).Abs() < store.HeartbeatPrecision {
		return
	}
	var durable int64
	tx.scan(`SELECT at_us FROM heartbeat`, nil, &durable)
	last := max(durable, h.idle.UnixMicro())
	switch gap := now.Sub(time.UnixMicro(last)); {
	case gap < 0: // The system clock has been set back.
		h.idle = time.Time{}
		tx.exec(`DELETE FROM outages WHERE to_us >= ?1 AND from_us >= ?1`, now.UnixMicro())
		tx.exec(`UPDATE outages SET to_us = ?1 WHERE to_us > ?1`, now.UnixMicro())
	case gap > tolerance:
		// If the update extends an outage, the insert conflicts with that row and is ignored.
		tx.exec(`UPDATE outages SET to_us = ?2 WHERE to_us = ?1`, durable, now.UnixMicro())
		tx.exec(`INSERT OR IGNORE INTO outages VALUES (?1, ?2)`, durable, now.UnixMicro())
	case !changed && now.Sub(time.UnixMicro(durable)) < store.IdleHeartbeatInterval:
		if tx.err == nil {
			h.idle = now
		}
		return
	}
	h.stored = now
	tx.exec(`UPDATE heartbeat SET at_us = ?`, now.UnixMicro())
	tx.exec(setRunIDSQL(h.runID))
}
