package postgres

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// PostgreSQL hides a commit from readers while the commit waits for a synchronous standby. After a restart, however,
// all local commits are visible, even those that the standby does not have. A later successful commit proves that the
// standby has caught up.
//
// Each writer therefore commits once when it connects, and then holds a shared advisory lock, the witness lock, as
// evidence of that commit. A reader connects only while some writer holds the witness lock. A restart releases all
// locks, so no reader can connect after a restart until the standby has caught up.

var errNoWitness = errors.New("waiting for the first successful commit since PostgreSQL restarted")

// repairIdleHeartbeat recreates the idle_heartbeat sequence if it is unusable. At least in PostgreSQL 15.18, an
// unlogged sequence can fail with the error "bad magic number" after a standby is promoted.
const repairIdleHeartbeat = `DO $$ BEGIN
	PERFORM setval('idle_heartbeat', coalesce((SELECT last_value FROM idle_heartbeat), 0));
EXCEPTION WHEN internal_error OR data_corrupted THEN
	DROP SEQUENCE idle_heartbeat;
	CREATE UNLOGGED SEQUENCE idle_heartbeat MINVALUE 0;
END $$`

// acquireWitnessLock makes one commit on conn, and then takes the witness lock.
func acquireWitnessLock(ctx context.Context, conn *pgx.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	// The statement starts by taking the lock that serializes commits, so at most one session waits for the standby.
	_, err := conn.Exec(ctx, `
		SET LOCAL lock_timeout = '3s'; `+takeCommitLock+`; UPDATE heartbeat SET at_us = at_us;
		`+repairIdleHeartbeat)
	if err == nil {
		_, err = conn.Exec(ctx, `SELECT pg_advisory_lock_shared(`+lockClass+`, `+witnessLock+`)`)
	}
	return err
}

// checkWitnessLock closes conn and returns an error unless some writer holds the witness lock.
func checkWitnessLock(ctx context.Context, conn *pgx.Conn) error {
	var held bool
	err := conn.QueryRow(ctx, `SELECT EXISTS (
		SELECT FROM pg_locks WHERE locktype = 'advisory' AND classid = `+lockClass+` AND objid = `+witnessLock+`)`,
	).Scan(&held)
	if err == nil && !held {
		err = errNoWitness
	}
	if err != nil {
		_ = conn.Close(ctx) // Package stdlib does not close a connection that fails this check.
	}
	return err
}
