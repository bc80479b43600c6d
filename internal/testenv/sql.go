package testenv

import (
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite" // Registers the driver.

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// OpenDB connects to a server's database, which is a SQLite file or a PostgreSQL URL, until the test ends.
func OpenDB(t testing.TB, source string) (db *sql.DB) {
	t.Helper()
	if strings.Contains(source, "://") {
		config := must.Do(pgx.ParseConfig(source))(t)
		config.RuntimeParams["search_path"] = "tictactoe"
		db = stdlib.OpenDB(*config)
	} else {
		db = must.Do(sql.Open("sqlite", source+"?_pragma=busy_timeout(60000)"))(t)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

// Tables returns the rows of each of a server's tables, with their values as text.
func Tables(t testing.TB, db *sql.DB) map[string][][]string {
	t.Helper()
	list := `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`
	if _, isPostgres := db.Driver().(*stdlib.Driver); isPostgres {
		list = `SELECT table_name FROM information_schema.tables WHERE table_schema = 'tictactoe'`
	}
	tables := map[string][][]string{}
	for _, row := range Rows(t, db, list) {
		tables[row[0]] = Rows(t, db, `SELECT * FROM `+row[0])
	}
	delete(tables, "goose_db_version")
	return tables
}

// TablesContaining returns the tables in which some value contains text, ignoring case.
func TablesContaining(t testing.TB, db *sql.DB, text string) []string {
	t.Helper()
	return TablesMatching(t, db, regexp.MustCompile(`(?i)`+regexp.QuoteMeta(text)))
}

// TablesMatching returns the tables in which some value matches a pattern.
func TablesMatching(t testing.TB, db *sql.DB, pattern *regexp.Regexp) (found []string) {
	t.Helper()
	for table, rows := range Tables(t, db) {
		if pattern.MatchString(fmt.Sprint(rows)) {
			found = append(found, table)
		}
	}
	slices.Sort(found)
	return found
}

// Rows returns the result of a query, with its values as text. NULL is empty.
func Rows(t testing.TB, db *sql.DB, query string) (all [][]string) {
	t.Helper()
	rows := must.Do(db.QueryContext(t.Context(), query))(t)
	defer rows.Close()
	width := len(must.Do(rows.Columns())(t))
	for rows.Next() {
		fields := make([]any, width)
		for i := range fields {
			fields[i] = new(sql.NullString)
		}
		must.NoError(t, rows.Scan(fields...))
		row := make([]string, width)
		for i, field := range fields {
			row[i] = field.(*sql.NullString).String
		}
		all = append(all, row)
	}
	must.NoError(t, rows.Err())
	return all
}
