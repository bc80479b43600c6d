package postgres

import (
	"context"
	"errors"
	"strconv"

	"github.com/jackc/pgx/v5/pgconn"
)

var errSharedSessions = errors.New("a connection pooler, such as PgBouncer in transaction or statement mode, " +
	"is sharing sessions between connections, but the server needs dedicated sessions; " +
	"connect to PostgreSQL directly, or set pool_mode = session")

// checkDedicatedSessions fails if a connection pooler shares sessions among its clients. It changes no settings and
// prepares no statements, because such a pooler would leak them to other applications.
func checkDedicatedSessions(ctx context.Context, at Address) error {
	first, err := pgconn.ConnectConfig(ctx, &at.config.Config)
	if err != nil {
		return err
	}
	defer first.Close(ctx)
	session, err := sessionOf(ctx, first)
	if err != nil {
		return err
	}
	// When a client connects, a pooler announces a fake process ID. If the announced ID is the real one, the
	// connection is direct.
	if session == strconv.Itoa(int(first.PID())) {
		return nil
	}
	second, err := pgconn.ConnectConfig(ctx, &at.config.Config)
	if err != nil {
		return err
	}
	defer second.Close(ctx)

	// If sessions are shared, an idle pooler gives both connections the same session, and a busy pooler soon moves
	// the first connection to a different session.
	for range 5 {
		for _, conn := range []*pgconn.PgConn{first, second} {
			current, err := sessionOf(ctx, conn)
			if err != nil {
				return err
			} else if (current == session) != (conn == first) {
				return errSharedSessions
			}
		}
	}
	return nil
}

// sessionOf returns the ID of the backend process that runs the connection's next statement.
func sessionOf(ctx context.Context, conn *pgconn.PgConn) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	results, err := conn.Exec(ctx, `SELECT pg_backend_pid()`).ReadAll()
	if err != nil {
		return "", err
	}
	return string(results[0].Rows[0][0]), nil
}
