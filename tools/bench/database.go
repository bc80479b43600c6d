package main

import (
	"context"
	"crypto/rand"
	"database/sql"
	"net/url"
	"path/filepath"
	"strings"
)

// A database is a store that outlives the servers that use it.
type database struct {
	// location is the value for a server's --db flag.
	location   string
	isPostgres bool
}

// newDatabase returns an empty database, and a function that deletes it. With -postgres, it creates the database beside
// the one in that URL.
func (b *bench) newDatabase() (db database, drop func()) {
	name := "bench_" + strings.ToLower(rand.Text())
	if b.postgres == "" {
		return database{location: filepath.Join(b.dir, name+".db")}, func() {} // main deletes b.dir.
	}
	admin := must(sql.Open("pgx", b.postgres))
	must(admin.ExecContext(b.ctx, `CREATE DATABASE `+name))
	location := must(url.Parse(b.postgres))
	location.Path = name
	return database{location: location.String(), isPostgres: true}, func() {
		defer admin.Close()
		must(admin.ExecContext(context.WithoutCancel(b.ctx), `DROP DATABASE `+name+` WITH (FORCE)`))
	}
}

// compactedSize rebuilds the database without its free space, and returns its size in bytes. No server may be using it.
func (d database) compactedSize(ctx context.Context) (bytes float64) {
	driver, compact := "sqlite", `VACUUM`
	size := `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`
	if d.isPostgres {
		driver, compact = "pgx", `VACUUM FULL`
		size = `SELECT pg_database_size(current_database())`
	}
	db := must(sql.Open(driver, d.location))
	defer db.Close()
	must(db.ExecContext(ctx, compact))
	check(db.QueryRowContext(ctx, size).Scan(&bytes))
	return bytes
}
