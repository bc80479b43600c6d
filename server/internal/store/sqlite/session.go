package sqlite

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
)

// A session runs prepared statements on one connection. It goes straight to the
// driver, for speed, so arguments must be
// of the driver's types.
type session struct {
	conn     *sql.Conn
	prepared map[string]statement

	// These are good only within transact.
	raw     driver.Conn
	args    []driver.NamedValue
	lastRow int64 // the rowid of the last insert
	err     error // the first failure, after which statements do nothing
}

type statement interface {
	io.Closer
	driver.StmtExecContext
	driver.StmtQueryContext
}

// transact runs f in a transaction, and returns the first failure in it.
func (s *session) transact(f func()) (err error) {
	rawErr := s.conn.Raw(func(raw any) error {
		s.raw, s.err = raw.(driver.Conn), nil
		s.exec(`BEGIN IMMEDIATE`)
		f()
		s.exec(`COMMIT`)
		if err, s.err = s.err, nil; err != nil {
			s.exec(`ROLLBACK`) // fails where SQLite has rolled back already
		}
		return nil
	})
	return errors.Join(rawErr, err)
}

// exec runs a statement and reports whether it changed a row.
func (s *session) exec(query string, args ...any) bool {
	var result driver.Result
	if stmt := s.prepare(query, args); s.err == nil {
		result, s.err = stmt.ExecContext(context.Background(), s.args)
	}
	if s.err != nil {
		return false
	}
	s.lastRow, _ = result.LastInsertId() // Neither can fail.
	changed, _ := result.RowsAffected()
	return changed > 0
}

// scan reports whether a query returns a row, and reads its leading integers.
func (s *session) scan(query string, args []any, into ...*int64) bool {
	var rows driver.Rows
	if stmt := s.prepare(query, args); s.err == nil {
		rows, s.err = stmt.QueryContext(context.Background(), s.args)
	}
	if s.err != nil {
		return false
	}
	defer rows.Close()
	values := make([]driver.Value, len(rows.Columns()))
	if err := rows.Next(values); err != nil {
		if !errors.Is(err, io.EOF) {
			s.err = err
		}
		return false
	}
	for i, n := range into {
		*n, _ = values[i].(int64)
	}
	return true
}

func (s *session) prepare(query string, args []any) statement {
	s.args = s.args[:0]
	for i, arg := range args {
		s.args = append(s.args, driver.NamedValue{Ordinal: i + 1, Value: arg})
	}
	if s.prepared[query] == nil && s.err == nil {
		var stmt driver.Stmt
		if stmt, s.err = s.raw.Prepare(query); s.err == nil {
			s.prepared[query] = stmt.(statement)
		}
	}
	return s.prepared[query]
}

func (s *session) close() (err error) {
	for query, stmt := range s.prepared {
		err = errors.Join(err, stmt.Close())
		delete(s.prepared, query)
	}
	return errors.Join(err, s.conn.Close())
}
