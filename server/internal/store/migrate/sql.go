package migrate

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// rowsPerInsert is the number of rows in one INSERT statement. More rows would save round trips to PostgreSQL, but
// the time that SQLite's driver takes to bind arguments is quadratic in their number.
const rowsPerInsert = 32

// each runs a query and calls use with a T for each row, scanned into the fields that columns returns.
// The transaction cannot run another statement until each returns.
func each[T any](
	ctx context.Context, tx *sql.Tx, columns func(*T) []any, use func(T), query string, args ...any,
) error {
	rows, err := tx.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return err
		}
		use(row)
	}
	return rows.Err()
}

// all is like each, but returns the rows in a slice.
func all[T any](ctx context.Context, tx *sql.Tx, columns func(*T) []any, query string, args ...any) ([]T, error) {
	var rows []T
	err := each(ctx, tx, columns, func(row T) { rows = append(rows, row) }, query, args...)
	return rows, err
}

// insert inserts rows into target, which is a table name followed by a list of columns.
func insert(ctx context.Context, tx *sql.Tx, target string, rows [][]any) error {
	return withValues(ctx, tx, `INSERT INTO `+target+` %s`, rows)
}

// withValues runs statement for each batch of rows, replacing its %s with a VALUES list for the batch.
func withValues(ctx context.Context, tx *sql.Tx, statement string, rows [][]any) error {
	for len(rows) > 0 {
		size := min(len(rows), rowsPerInsert)
		prepared, err := tx.PrepareContext(ctx, fmt.Sprintf(statement, valuesList(size, len(rows[0]))))
		if err != nil {
			return err
		}
		for ; len(rows) >= size && err == nil; rows = rows[size:] {
			_, err = prepared.ExecContext(ctx, slices.Concat(rows[:size]...)...)
		}
		if err := errors.Join(err, prepared.Close()); err != nil {
			return err
		}
	}
	return nil
}

// valuesList returns SQL such as "VALUES ($1, $2), ($3, $4)".
func valuesList(rows, columns int) string {
	tuples := make([]string, rows)
	for i := range tuples {
		parameters := make([]string, columns)
		for j := range parameters {
			parameters[j] = fmt.Sprintf("$%d", i*columns+j+1)
		}
		tuples[i] = "(" + strings.Join(parameters, ", ") + ")"
	}
	return "VALUES " + strings.Join(tuples, ", ")
}
