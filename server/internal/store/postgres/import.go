package postgres

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// Import copies the given tables from source into an empty database, in one transaction. Nothing may write to source
// during the import.
func Import(ctx context.Context, at Address, source *sql.DB, tables []string, progress func(done, total int64)) error {
	s, err := Open(ctx, at, slog.Default())
	if err != nil {
		return err
	}
	defer s.Close()

	var done, total int64
	for _, table := range tables {
		var n int64
		if err := source.QueryRowContext(ctx, `SELECT count(*) FROM `+table).Scan(&n); err != nil {
			return err
		}
		total += n
	}
	return pgx.BeginFunc(ctx, s.writer, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, takeCommitLock); err != nil {
			return err
		}
		var used bool
		err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM players) OR EXISTS (SELECT FROM games)`).Scan(&used)
		if err != nil {
			return err
		} else if used {
			return errors.New("it already contains players or games; the destination must be an empty database")
		}
		for _, table := range tables {
			err := copyTable(ctx, tx, source, table, func() {
				done++
				if done%1000 == 0 {
					progress(done, total)
				}
			})
			if err != nil {
				return err
			}
		}
		progress(done, total)
		_, err = tx.Exec(ctx, `SELECT setval(pg_get_serial_sequence('games', 'seq'), max(seq)) FROM games;
			ANALYZE `+strings.Join(tables, ", "))
		return err
	})
}

func copyTable(ctx context.Context, tx pgx.Tx, source *sql.DB, table string, copied func()) error {
	// Clear the table, because even a database with no players has a heartbeat, and might have recorded outages.
	if _, err := tx.Exec(ctx, `DELETE FROM `+table); err != nil {
		return err
	}
	rows, err := source.QueryContext(ctx, `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	target, err := tx.Prepare(ctx, "", `SELECT `+strings.Join(columns, ", ")+` FROM `+table)
	if err != nil {
		return err
	}
	values := make([]any, len(columns))
	fields := make([]any, len(columns))
	for i := range values {
		fields[i] = &values[i]
	}
	_, err = tx.CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		err := rows.Scan(fields...)
		for i, field := range target.Fields {
			if field.DataTypeOID == pgtype.BoolOID { // SQLite has no booleans.
				values[i] = values[i] == int64(1)
			}
		}
		copied()
		return values, err
	}))
	return err
}
