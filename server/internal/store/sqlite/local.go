package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// flushDelay is how long a LocalStore keeps a transaction open.
const flushDelay = 20 * time.Millisecond

// A LocalStore is the store of a local run. It is either paused or playing, and starts paused.
//
// While it is paused, it commits like a Store, but records all of its time as an outage.
//
// While it is playing, Commit returns before the writes are durable. It adds them to a transaction that stays open for
// flushDelay, and it leaves the writing of the disk to the operating system. A crash loses the open transaction, and a
// power failure can lose more, but the file always holds a consistent earlier state. Reads use the writer's connection,
// so that they see the open transaction.
type LocalStore struct {
	store  *Store
	reader *store.Reader
	// onLoss is called if acknowledged writes are lost. Every later commit fails.
	onLoss func(error)

	// mu guards the store's writer and the fields below.
	mu      sync.Mutex
	playing bool
	// flushTimer is not nil while a transaction is open.
	flushTimer *time.Timer
	lost       error
}

// Local returns a LocalStore, which must be used instead of s from now on.
func (s *Store) Local(onLoss func(error)) *LocalStore {
	l := &LocalStore{store: s, onLoss: onLoss}
	l.reader = store.NewReader(s.reader.DB, &localDialect{local: l}, maxReaders, s.reader.Log)
	return l
}

// SetPlaying switches between playing and being paused.
func (l *LocalStore) SetPlaying(playing bool) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.playing = playing
	l.flushLocked()
	synchronous := "FULL"
	if playing { // In WAL mode, this syncs only at a checkpoint, which is enough to prevent corruption.
		synchronous = "NORMAL"
	}
	_, err := l.store.writer.tx.conn.ExecContext(context.Background(), `PRAGMA synchronous = `+synchronous)
	return err
}

// Commit implements store.Committer.
func (l *LocalStore) Commit(writes []store.Write, tolerance time.Duration) ([]bool, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	w := &l.store.writer
	switch {
	case l.lost != nil:
		return nil, l.lost
	case !l.playing:
		return l.store.Commit(writes, 0)
	case l.flushTimer == nil:
		if !w.disk.ensureSpace(w.tx.conn) {
			return nil, errDiskFull
		}
		w.tx.begin()
		l.flushTimer = time.AfterFunc(flushDelay, l.flush)
	}
	applied := w.applyAll(writes, tolerance)
	if w.tx.err != nil {
		l.flushLocked()
		return nil, l.lost
	}
	return applied, nil
}

// GroupsWrites implements store.GroupCommitter.
func (*LocalStore) GroupsWrites() {}

func (l *LocalStore) flush() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.flushLocked()
}

// flushLocked ends the open transaction, if there is one.
func (l *LocalStore) flushLocked() {
	if l.flushTimer == nil {
		return
	}
	l.flushTimer.Stop()
	l.flushTimer = nil
	if err := l.store.writer.tx.end(); err != nil {
		l.lost = fmt.Errorf("%w: cannot save the last moves: %w", store.ErrUnavailable, err)
		l.onLoss(l.lost)
	}
}

// Reader implements store.Store.
func (l *LocalStore) Reader() *store.Reader { return l.reader }

// Interrupt implements store.Store.
func (l *LocalStore) Interrupt() { l.store.Interrupt() }

// Close implements store.Store.
func (l *LocalStore) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.flushLocked()
	return errors.Join(l.lost, l.store.Close())
}

// localDialect runs queries on the writer's connection.
type localDialect struct {
	dialect
	local *LocalStore
}

// QueryContext locks the connection until the query is done.
func (d *localDialect) QueryContext() (context.Context, context.CancelFunc) {
	d.local.mu.Lock()
	return context.Background(), d.local.mu.Unlock
}

func (d *localDialect) Query(ctx context.Context, text string, args ...any) (*sql.Rows, error) {
	stmt, err := d.local.store.writer.tx.statement(text)
	if err != nil {
		return nil, err
	}
	return stmt.QueryContext(ctx, args...)
}
