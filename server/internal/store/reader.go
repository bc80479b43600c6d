package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A Reader reads a store in SQL that every database understands, since they lay
// their tables out alike. It sees every commit that has returned, and none that
// is not durable.
type Reader struct {
	DB *sql.DB
	// Log receives reports of damage. Nil means slog.Default().
	Log *slog.Logger

	dialect        Dialect
	connections    *semaphore.Weighted
	maxConnections int64
	// reported holds the damage that has been logged.
	reported sync.Map
}

// Events returns the events that follow a head, or ErrConflict if the log does
// not hold that head. From version 0, an unknown game has no events.
func (r *Reader) Events(ctx context.Context, after Head) ([]Event, error) {
	return r.EventsUpTo(ctx, after, math.MaxInt32)
}

// EventsUpTo is Events for a log that may be long. It stops at a version.
func (r *Reader) EventsUpTo(ctx context.Context, after Head, version int) ([]Event, error) {
	var last int
	columns := func(e *Event) []any {
		return []any{&last, &e.Tag, &e.Kind, &e.At, &e.Mark, &e.Row, &e.Col, &e.Charged, &e.Detail}
	}
	events, err := Query(ctx, r, columns, `
		SELECT version, tag, kind, at_us, mark, cell_row, cell_col, coalesce(charged_us, -1), coalesce(detail, '') FROM events
		WHERE game = (SELECT seq FROM games WHERE id = $1) AND version BETWEEN $2 AND $3 ORDER BY version`, string(after.Game), after.Version, version)
	switch {
	case len(events) > 0 && last != max(after.Version, 1)+len(events)-1:
		return nil, fmt.Errorf("%w: its log has a gap before version %d", ErrDamaged, last)
	case err != nil || after.Version == 0:
		return events, err
	case len(events) == 0 || events[0].Tag != after.Tag:
		return nil, ErrConflict
	default:
		return events[1:], nil
	}
}

// Details returns the details that a game's events have, even if its log has gaps.
func (r *Reader) Details(ctx context.Context, game match.ID) ([]Detail, error) {
	return Query(ctx, r, func(d *Detail) []any { return []any{&d.Version, &d.Text} },
		`SELECT version, detail FROM events WHERE game = (SELECT seq FROM games WHERE id = $1) AND detail IS NOT NULL ORDER BY version`, string(game))
}

// Due returns the unfinished games that are due, the longest overdue first.
func (r *Reader) Due(ctx context.Context, now time.Time) ([]Seq, error) {
	due, err := Query(ctx, r, oneColumn[Seq], `SELECT seq FROM games WHERE phase < 3 AND due_us <= $1 ORDER BY due_us`, now.UnixMicro())
	if !errors.Is(err, ErrDamaged) {
		return due, err
	}
	// Every clock depends on this, so it is worth a scan. The sum keeps the index out of it.
	r.ReportDamage("", fmt.Errorf("the index of deadlines: %w", err))
	return Query(ctx, r, oneColumn[Seq], `SELECT seq FROM games WHERE phase + 0 < 3 AND due_us <= $1 ORDER BY due_us`, now.UnixMicro())
}

// Ended returns the games that ended before a time, the oldest first, less the
// first few and up to a limit.
func (r *Reader) Ended(ctx context.Context, before time.Time, skip, limit int) ([]Seq, error) {
	return Query(ctx, r, oneColumn[Seq],
		`SELECT seq FROM games WHERE phase = 3 AND due_us < $1 ORDER BY due_us LIMIT $2 OFFSET $3`, before.UnixMicro(), limit, skip)
}

// ActiveDue returns the Active logs that are due, the longest overdue first.
func (r *Reader) ActiveDue(ctx context.Context, now time.Time) ([]match.ID, error) {
	return Query(ctx, r, oneColumn[match.ID], `SELECT id FROM games WHERE phase = 4 AND due_us <= $1 ORDER BY due_us`, now.UnixMicro())
}

// ClosedBefore returns the logs that were Closed before a time, the oldest first.
func (r *Reader) ClosedBefore(ctx context.Context, before time.Time) ([]match.ID, error) {
	return Query(ctx, r, oneColumn[match.ID], `SELECT id FROM games WHERE phase = 5 AND due_us < $1 ORDER BY due_us`, before.UnixMicro())
}

// LastOutage returns when the latest outage ended, or the start of 1970.
func (r *Reader) LastOutage(ctx context.Context) (time.Time, error) {
	ended, err := queryOne[int64](ctx, r, `SELECT to_us FROM outages ORDER BY to_us DESC LIMIT 1`)
	return time.UnixMicro(ended), err
}

// Outages returns every outage that the store has recorded.
func (r *Reader) Outages(ctx context.Context) (outages match.Outages, err error) {
	type row struct{ from, to int64 }
	rows, err := Query(ctx, r, func(o *row) []any { return []any{&o.from, &o.to} }, `SELECT from_us, to_us FROM outages ORDER BY to_us`)
	for _, o := range rows {
		outages = append(outages, match.Outage{From: time.UnixMicro(o.from), To: time.UnixMicro(o.to)})
	}
	return outages, err
}
