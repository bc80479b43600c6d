package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// A writer owns the one connection that writes. Nobody else can change what it
// has read, so it may check a condition first and act on it afterwards.
type writer struct {
	conn     *sql.Conn
	prepared map[string]*sql.Stmt
	// err is the first failure of the commit under way. Statements after it
	// do nothing.
	err error
}

func newWriter(ctx context.Context, db *sql.DB) (*writer, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	return &writer{conn: conn, prepared: map[string]*sql.Stmt{}}, nil
}

// Commit implements store.Store.
func (w *writer) Commit(writes []store.Write) ([]bool, error) {
	applied := make([]bool, len(writes))
	w.exec(`BEGIN IMMEDIATE`)
	for i, write := range writes {
		applied[i] = w.apply(write)
	}
	w.exec(`COMMIT`)
	if err := w.err; err != nil {
		w.err = nil
		w.exec(`ROLLBACK`) // fails where SQLite has rolled back already
		w.err = nil
		return nil, err
	}
	return applied, nil
}

func (w *writer) apply(write store.Write) bool {
	switch c := write.(type) {
	case store.Append:
		return w.append(c)
	case store.Create:
		return w.create(c)
	case store.AddPlayer:
		return w.exec(`INSERT OR IGNORE INTO players VALUES (?, ?, ?, ?)`, c.Columns()...)
	case store.Postpone:
		return w.exec(`UPDATE games SET due = ? WHERE id = ? AND phase < 3
			AND NOT EXISTS (SELECT 1 FROM events WHERE game = seq AND version > ?)`, c.Due.UnixMicro(), string(c.Game), c.Version)
	case store.Seek:
		return !w.answered(c.Request()) && w.exec(`INSERT OR REPLACE INTO seekers VALUES (?, ?, ?, ?, ?, ?, ?)`, c.Columns()...)
	case store.Unseek:
		w.exec(`DELETE FROM seekers WHERE request = ? AND player = ? OR lease < ?`, []byte(c.Request.ID), c.Request.Player, c.Now.UnixMicro())
		return true
	case store.Purge:
		const old = ` IN (SELECT seq FROM games WHERE phase = 3 AND due < ? ORDER BY due, seq LIMIT ?)`
		w.exec(`DELETE FROM events WHERE game`+old, c.Before.UnixMicro(), c.Limit)
		w.exec(`DELETE FROM requests WHERE game`+old, c.Before.UnixMicro(), c.Limit)
		return w.exec(`DELETE FROM games WHERE seq`+old, c.Before.UnixMicro(), c.Limit)
	case store.Probe:
		return w.exec(`UPDATE probe SET writes = writes + 1`)
	default:
		panic(fmt.Sprintf("unknown write %T", write))
	}
}

func (w *writer) append(a store.Append) bool {
	// A missing version before this one makes game NULL, and a version that
	// exists breaks the key. OR IGNORE skips the row either way.
	stored := w.exec(`INSERT OR IGNORE INTO events VALUES (
		(SELECT game FROM events WHERE game = (SELECT seq FROM games WHERE id = ?7) AND version = ?8 - 1),
		?8, ?1, ?2, ?3, ?4, ?5, ?6)`, append(store.EventColumns(a.Event), string(a.Game), a.Version)...)
	if stored && a.Listing != nil {
		w.exec(`UPDATE games SET x = ?, o = ?, phase = ?, due = ? WHERE id = ?`, append(a.Listing.Columns(), string(a.Game))...)
	}
	return stored
}

func (w *writer) create(c store.Create) bool {
	for _, r := range c.Requests {
		if w.answered(r) || c.Paired && !w.finds(`SELECT 1 FROM seekers WHERE request = ? AND player = ?`, []byte(r.ID), r.Player) {
			return false
		}
	}
	if c.Offer != nil && !w.append(*c.Offer) {
		return false
	}
	w.exec(`INSERT INTO games (x, o, phase, due, id, listed) VALUES (?, ?, ?, ?, ?, ?)`, append(c.Listing.Columns(), string(c.Game), c.Listed)...)
	// The tables below have no rowid, so last_insert_rowid stays the game's.
	w.exec(`INSERT INTO events VALUES (last_insert_rowid(), 1, ?, ?, ?, ?, ?, ?)`, store.EventColumns(c.Event)...)
	for _, r := range c.Requests {
		w.exec(`INSERT INTO requests VALUES (?, ?, last_insert_rowid())`, []byte(r.ID), r.Player)
		w.exec(`DELETE FROM seekers WHERE request = ? AND player = ?`, []byte(r.ID), r.Player)
	}
	return true
}

func (w *writer) answered(r store.Request) bool {
	return w.finds(`SELECT 1 FROM requests WHERE id = ? AND player = ?`, []byte(r.ID), r.Player)
}

// exec runs a statement and reports whether it changed a row.
func (w *writer) exec(query string, args ...any) bool {
	var result sql.Result
	var changed int64
	if stmt := w.statement(query); w.err == nil {
		result, w.err = stmt.Exec(args...)
	}
	if w.err == nil {
		changed, w.err = result.RowsAffected()
	}
	return changed > 0
}

// finds reports whether a query returns a row.
func (w *writer) finds(query string, args ...any) bool {
	stmt := w.statement(query)
	if w.err != nil {
		return false
	}
	err := stmt.QueryRow(args...).Scan(new(int))
	if !errors.Is(err, sql.ErrNoRows) {
		w.err = err
	}
	return err == nil
}

func (w *writer) statement(query string) *sql.Stmt {
	if w.prepared[query] == nil && w.err == nil {
		w.prepared[query], w.err = w.conn.PrepareContext(context.Background(), query)
	}
	return w.prepared[query]
}

func (w *writer) close() (err error) {
	for _, stmt := range w.prepared {
		if stmt != nil {
			err = errors.Join(err, stmt.Close())
		}
	}
	return errors.Join(err, w.conn.Close())
}
