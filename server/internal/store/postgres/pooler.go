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

// checkOwnSessions fails if a connection pooler shares sessions among its clients. It sets nothing and
// prepares no statement, since the pooler would pass those on to other applications.
func checkOwnSessions(ctx context.Context, at Address) error {
	first, err := pgconn.ConnectConfig(ctx, &at.config.Config)
	if err != nil {
		return err
	}
	defer first.Close(ctx)
	session, err := sessionOf(ctx, first)
	if err != nil || session == strconv.Itoa(int(first.PID())) { // A pooler makes up the process id that it announces.
		return err
	}
	second, err := pgconn.ConnectConfig(ctx, &at.config.Config)
	if err != nil {
		return err
	}
	defer second.Close(ctx)

	// An idle pooler gives both connections the same session, and a busy one soon gives the first another.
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

// sessionOf returns the id of the process that answers a connection's next statement.
func sessionOf(ctx context.Context, conn *pgconn.PgConn) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	results, err := conn.Exec(ctx, `SELECT pg_backend_pid()`).ReadAll()
	if err != nil {
		return "", err
	}
	return string(results[0].Rows[0][0]), nil
}
