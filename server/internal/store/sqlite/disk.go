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
	// reservedBytes is enough free space for a large commit, in both the write-ahead log and the database file.
	reservedBytes = 1 << 20
	// With more than ampleBytes to spare, free space is checked once per ampleCheckInterval instead of at each commit.
	ampleBytes         = 256 << 20
	ampleCheckInterval = 100 * time.Millisecond
)

var errDiskFull = fmt.Errorf("%w: the disk is full; free some disk space", store.ErrUnavailable)

// A disk keeps the database from filling its file system. A checkpoint can empty the write-ahead log only while the
// database file has space to grow. Without that space, the write-ahead log would grow until the disk is full.
type disk struct {
	path string
	// free returns the number of bytes available in a directory's file system.
	free      func(dir string) (int64, error)
	nextCheck time.Time
}

// ensureSpace reports whether another commit fits on the disk. If space is low, it first runs a checkpoint.
func (d *disk) ensureSpace(conn *sql.Conn) bool {
	if time.Now().Before(d.nextCheck) {
		return true
	}
	free, err := d.free(filepath.Dir(d.path))
	spare := free - sizeOf(walOf(d.path)) - reservedBytes
	if err != nil || spare > ampleBytes { // If free space is unknown, try the commit, which fails if the disk is full.
		d.nextCheck = time.Now().Add(ampleCheckInterval)
		return true
	} else if spare >= 0 {
		return true
	}

	// Errors are ignored, because a failure frees no space and the result depends only on the space that is left.
	ctx := context.Background()
	_, _ = conn.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	var unused int64
	_ = conn.QueryRowContext(ctx,
		`SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size`).Scan(&unused)
	free, _ = d.free(filepath.Dir(d.path))
	return free+unused-sizeOf(walOf(d.path)) >= reservedBytes
}
