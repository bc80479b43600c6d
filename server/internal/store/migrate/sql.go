package migrate

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// rowsPerInsert is how many rows share a statement. More would save round trips to PostgreSQL, but the
// time that SQLite's driver takes to bind arguments grows as the square of their number.
const rowsPerInsert = 32

// each calls use with a T for each row of a query, scanned into the fields that columns picks.
// The transaction cannot run another statement meanwhile.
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

// all is each for a caller that needs the rows together.
func all[T any](ctx context.Context, tx *sql.Tx, columns func(*T) []any, query string, args ...any) ([]T, error) {
	var rows []T
	err := each(ctx, tx, columns, func(row T) { rows = append(rows, row) }, query, args...)
	return rows, err
}

// insert inserts rows. Target is a table with a list of its columns.
func insert(ctx context.Context, tx *sql.Tx, target string, rows [][]any) error {
	return withValues(ctx, tx, `INSERT INTO `+target+` %s`, rows)
}

// withValues runs a statement for a few rows at a time, with a VALUES list of them in place of %s.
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
