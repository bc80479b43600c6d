package sqlite

import (
	"context"
	"database/sql"
	"fmt"
	"path/filepath"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	// reserve is enough for a large commit, both in the log and in the file.
	reserve = 1 << 20
	// A disk with plenty to spare is looked at only ten times a second.
	plenty = 256 << 20
)

var errDiskFull = fmt.Errorf("%w: the disk is full; free some disk space", store.ErrUnavailable)

// A disk keeps a database from using up its room. The log can be emptied only
// while the file has room to take it in, and otherwise grows over all that is left.
type disk struct {
	path string
	// free returns how many more bytes a folder can take.
	free        func(folder string) (int64, error)
	plentyUntil time.Time
}

// makeRoom empties the log if the disk is tight, and reports whether another commit fits.
func (d *disk) makeRoom(conn *sql.Conn) bool {
	if time.Now().Before(d.plentyUntil) {
		return true
	}
	free, err := d.free(filepath.Dir(d.path))
	spare := free - sizeOf(walOf(d.path)) - reserve
	if err != nil || spare > plenty { // If the disk does not say, the commit will tell.
		d.plentyUntil = time.Now().Add(store.HeartbeatPrecision)
		return true
	} else if spare >= 0 {
		return true
	}

	// A failure of these leaves no more room than there was, and that is what is judged.
	ctx := context.Background()
	_, _ = conn.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	var unused int64
	_ = conn.QueryRowContext(ctx, `SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size`).Scan(&unused)
	free, _ = d.free(filepath.Dir(d.path))
	return free+unused-sizeOf(walOf(d.path)) >= reserve
}
