package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

var errLeaseTaken = errors.New("another server holds a lease with the same number")

// A lease is an advisory lock held in a dedicated session. The database ends the session if it is idle for too long,
// so a server that freezes or becomes unreachable loses the lock, regardless of its own system clock.
type lease struct {
	conn    *pgx.Conn
	baseCtx context.Context
}

// TakeLease implements store.Shared.
func (s *Store) TakeLease(number int32) (store.Lease, error) {
	ctx, cancel := context.WithTimeout(s.baseCtx, timeout)
	defer cancel()
	conn, err := s.connector.connect(ctx, "lease")
	if err != nil {
		return nil, classify(err)
	}
	l := lease{conn, s.baseCtx}
	var acquired bool
	err = conn.QueryRow(ctx, `SELECT pg_try_advisory_lock($1, $2), set_config('idle_session_timeout', $3, false)`,
		leaseClass, number, fmt.Sprint(store.LeaseTimeout.Milliseconds())).Scan(&acquired, nil)
	if err == nil && !acquired {
		err = errLeaseTaken
	}
	if err != nil {
		l.Release()
		return nil, classify(err)
	}
	return l, nil
}

// Leases implements store.Shared.
func (s *Store) Leases(ctx context.Context) ([]int32, error) {
	return store.Query(ctx, s.reader, func(number *int32) []any { return []any{number} }, `
		SELECT objid::bigint FROM pg_locks
		WHERE locktype = 'advisory' AND classid = $1 AND objsubid = 2
			AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`, leaseClass)
}

func (l lease) Renew() error {
	ctx, cancel := context.WithTimeout(l.baseCtx, timeout)
	defer cancel()
	if err := l.conn.Ping(ctx); err != nil {
		return classify(err)
	}
	return nil
}

func (l lease) Release() { closeConn(l.baseCtx, l.conn) }
