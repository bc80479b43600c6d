package postgres

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Commit implements store.Committer.
func (s *Store) Commit(writes []store.Write, tolerance time.Duration) (applied []bool, err error) {
	batch, err := json.Marshal(writes)
	if err != nil {
		return nil, err
	}
	if s.writer == nil || s.writer.IsClosed() {
		if err := s.connectWriter(s.baseCtx); err != nil {
			return nil, classify(err)
		}
	}
	ctx, cancel := context.WithTimeout(s.baseCtx, timeout)
	defer cancel()
	var erasures int64
	// Scan waits for the statement to complete, so it also reports an error in the commit itself.
	err = s.writer.QueryRow(ctx, `SELECT `+commitFunction+`($1, $2, $3, $4, $5), `+store.SelectNameErasures,
		batch, store.Format, tolerance.Microseconds(),
		store.HeartbeatPrecision.Microseconds(), store.IdleHeartbeatInterval.Microseconds(),
	).Scan(&applied, &erasures)
	if e, ok := errors.AsType[*pgconn.PgError](err); ok && e.Code == readOnlyTransaction {
		s.disconnectWriter() // Another host might have become the primary.
	}
	if err != nil {
		return nil, classify(err)
	}
	s.reader.ObserveNameErasures(erasures)
	return applied, nil
}

// connectWriter connects the writer to the primary, and makes the readers reconnect to the same host.
func (s *Store) connectWriter(ctx context.Context) error {
	conn, err := s.connector.findPrimary(ctx, "writer")
	if err != nil {
		return err
	}
	s.writer = conn
	if err := acquireWitnessLock(ctx, conn); err != nil {
		s.disconnectWriter()
		return err
	}
	s.reader.DB.SetMaxIdleConns(0) // This closes the idle connections.
	s.reader.DB.SetMaxIdleConns(maxReaders)
	return nil
}

func (s *Store) disconnectWriter() {
	if s.writer != nil {
		closeConn(s.baseCtx, s.writer)
	}
}
