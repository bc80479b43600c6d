package server_test

import (
	"database/sql"
	"maps"
	"testing"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

// contents counts the columns and rows of each table that a query names.
func contents(t *testing.T, driver, source, listTables string) map[string][2]int {
	db := must.Do(sql.Open(driver, source))(t)
	defer db.Close()
	tables := must.Do(db.QueryContext(t.Context(), listTables))(t)
	defer tables.Close()
	counts := map[string][2]int{}
	for tables.Next() {
		var name, qualified string
		var columns, rows int
		must.NoError(t, tables.Scan(&name, &qualified, &columns))
		must.NoError(t, db.QueryRowContext(t.Context(), `SELECT count(*) FROM `+qualified).Scan(&rows))
		counts[name] = [2]int{columns, rows}
	}
	must.NoError(t, tables.Err())
	delete(counts, "goose_db_version")
	return counts
}

func TestCopyTakesEveryTableOfTheSchema(t *testing.T) {
	t.Parallel()
	f, db := newFixture(t, server.Config{}), testenv.Postgres(t)
	f.newGame(&pb.CreateGameRequest{RequestId: "once"}, xWins)
	f.stop()
	f.ok(server.Copy(f.Context(), f.config.DB, db.URL, nil))

	from := contents(t, "sqlite", f.config.DB, `SELECT name, name, ncol FROM pragma_table_list WHERE schema = 'main' AND name NOT LIKE 'sqlite%'`)
	to := contents(t, "pgx", db.URL, `SELECT table_name, 'tictactoe.' || table_name, count(*)
		FROM information_schema.columns WHERE table_schema = 'tictactoe' GROUP BY table_name`)
	if !maps.Equal(from, to) || len(from) == 0 {
		t.Errorf("the columns and rows were %v, and are %v", from, to)
	}
	for table, counts := range from {
		if counts[1] == 0 {
			t.Errorf("this test puts nothing in the table %s", table)
		}
	}
}
