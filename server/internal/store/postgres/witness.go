package postgres

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// A commit that waits for a synchronous standby is hidden from readers, but only
// until the database restarts: it then shows all that it has, though the standby may
// lack some. A later commit that succeeds proves that the standby has caught up. So
// each writer makes one as it connects, and then holds a lock as a witness to that.
// No lock outlasts a restart, and a reader connects only while one is held.

var errNoWitness = errors.New("waiting for the first successful commit since PostgreSQL restarted")

// repairIdleHeartbeat is for a standby that has been promoted. PostgreSQL 15.18, at least, can leave an
// unlogged sequence unusable there, with the error "bad magic number".
const repairIdleHeartbeat = `DO $$ BEGIN
	PERFORM setval('idle_heartbeat', coalesce((SELECT last_value FROM idle_heartbeat), 0));
EXCEPTION WHEN internal_error OR data_corrupted THEN
	DROP SEQUENCE idle_heartbeat;
	CREATE UNLOGGED SEQUENCE idle_heartbeat MINVALUE 0;
END $$`

func becomeWitness(ctx context.Context, conn *pgx.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	// Taking the commits' lock first means that at most one session waits for the standby.
	_, err := conn.Exec(ctx, `
		SET LOCAL lock_timeout = '3s'; SELECT pg_advisory_xact_lock(1414812783, 1); UPDATE heartbeat SET at_us = at_us;
		`+repairIdleHeartbeat)
	if err == nil {
		_, err = conn.Exec(ctx, `SELECT pg_advisory_lock_shared(1414812783, 2)`)
	}
	return err
}

func checkWitness(ctx context.Context, conn *pgx.Conn) error {
	var held bool
	err := conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_locks WHERE locktype = 'advisory' AND classid = 1414812783 AND objid = 2)`).Scan(&held)
	if err == nil && !held {
		err = errNoWitness
	}
	if err != nil {
		_ = conn.Close(ctx) // Package stdlib leaves that to us.
	}
	return err
}
