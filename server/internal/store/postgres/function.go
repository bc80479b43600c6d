package postgres

import (
	"context"
	"crypto/sha256"
	"database/sql"
	_ "embed"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// commitTemplate is the source of the commit function, with placeholders for its name and the store's statements.
//
//go:embed commit.sql
var commitTemplate string

// commitFunction is the name of the commit function. It contains a hash of the template, including its comments, and
// of the store's statements, so that servers of different releases each call their own version.
var commitFunction = func() string {
	sum := sha256.New()
	sum.Write([]byte(commitTemplate))
	for _, s := range store.Statements() {
		sum.Write([]byte(s.SQL))
	}
	return fmt.Sprintf("commit_%.6x", sum.Sum(nil))
}()

// installCommitFunction creates the commit function, unless it already exists. It leaves the small functions of other
// releases in place, because a server that is still running creates its function only at startup.
func installCommitFunction(ctx context.Context, db *sql.DB) error {
	var installed bool
	err := db.QueryRowContext(ctx, `SELECT to_regproc($1) IS NOT NULL`, commitFunction).Scan(&installed)
	if err != nil || installed {
		return err
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(raw any) error { return createCommitFunction(ctx, raw.(*stdlib.Conn).Conn()) })
}

// createCommitFunction creates the commit function, with one CASE branch for each of the store's statements. Unlike
// dynamic SQL that is run with EXECUTE, these statements are planned only once.
func createCommitFunction(ctx context.Context, conn *pgx.Conn) error {
	var conditions, changes strings.Builder
	for _, s := range store.Statements() {
		text, err := withArgumentsFromOperation(ctx, conn, s.SQL)
		if err != nil {
			return fmt.Errorf("preparing %q: %w", s.SQL, err)
		}
		if s.IsCondition {
			fmt.Fprintf(&conditions, "WHEN %d THEN holds := (%s);\n", s.Number, text)
		} else {
			fmt.Fprintf(&changes, "WHEN %d THEN %s;\n", s.Number, text)
		}
	}
	placeholders := strings.NewReplacer(
		"{{name}}", commitFunction, "{{conditions}}", conditions.String(), "{{changes}}", changes.String())
	_, err := conn.Exec(ctx, placeholders.Replace(commitTemplate))
	return err
}

// withArgumentsFromOperation replaces each parameter of a statement with an element of the function's
// variable "operation", cast to the type that the database infers for the parameter.
func withArgumentsFromOperation(ctx context.Context, conn *pgx.Conn, statement string) (string, error) {
	description, err := conn.PgConn().Prepare(ctx, "", statement, nil)
	if err != nil {
		return "", err
	}
	for n := len(description.ParamOIDs); n >= 1; n-- { // $10 must be replaced before $1.
		parameter, known := conn.TypeMap().TypeForOID(description.ParamOIDs[n-1])
		if !known {
			return "", fmt.Errorf("$%d has an unknown type", n)
		}
		argument := fmt.Sprintf("((operation->>%d)::%s)", n, parameter.Name)
		statement = strings.ReplaceAll(statement, fmt.Sprintf("$%d", n), argument)
	}
	return statement, nil
}
