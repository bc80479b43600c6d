package sqlite

import (
	"context"
	"database/sql"
	"errors"
)

// A transactor runs transactions on one connection, and caches prepared statements. After a statement fails, the
// remaining statements of the transaction are skipped.
type transactor struct {
	conn     *sql.Conn
	prepared map[string]*sql.Stmt
	err      error
}

// transact runs f in a transaction, and returns the transaction's first error.
func (t *transactor) transact(f func()) error {
	t.begin()
	f()
	return t.end()
}

func (t *transactor) begin() {
	t.err = nil
	t.exec(`BEGIN IMMEDIATE`)
}

// end commits the transaction or, if it has failed, rolls it back and returns its first error.
func (t *transactor) end() error {
	t.exec(`COMMIT`)
	if t.err != nil {
		// ROLLBACK fails if SQLite has already rolled back.
		_, _ = t.conn.ExecContext(context.Background(), `ROLLBACK`)
	}
	return t.err
}

// exec runs a statement, and returns the row ID of the last inserted row.
func (t *transactor) exec(query string, args ...any) (lastRow int64) {
	stmt := t.prepare(query)
	if t.err != nil {
		return 0
	}
	result, err := stmt.Exec(args...)
	if err != nil {
		t.err = err
		return 0
	}
	lastRow, t.err = result.LastInsertId()
	return lastRow
}

// scan reads the first row of a query, and reports whether there is one.
func (t *transactor) scan(query string, args []any, into ...any) bool {
	stmt := t.prepare(query)
	if t.err != nil {
		return false
	}
	err := stmt.QueryRow(args...).Scan(into...)
	if !errors.Is(err, sql.ErrNoRows) {
		t.err = err
	}
	return err == nil
}

// prepare returns a query's statement, or nil if the transaction has failed.
func (t *transactor) prepare(query string) (stmt *sql.Stmt) {
	if t.err == nil {
		stmt, t.err = t.statement(query)
	}
	return stmt
}

// statement returns a query's statement, which it prepares on first use.
func (t *transactor) statement(query string) (*sql.Stmt, error) {
	if stmt := t.prepared[query]; stmt != nil {
		return stmt, nil
	}
	stmt, err := t.conn.PrepareContext(context.Background(), query)
	if err == nil {
		t.prepared[query] = stmt
	}
	return stmt, err
}

// close closes the prepared statements and returns the connection, if there is one, to its pool.
func (t *transactor) close() (err error) {
	for query, stmt := range t.prepared {
		err = errors.Join(err, stmt.Close())
		delete(t.prepared, query)
	}
	if t.conn != nil {
		err = errors.Join(err, t.conn.Close())
	}
	return err
}
