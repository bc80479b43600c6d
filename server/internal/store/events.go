package store

import (
	"context"
	"fmt"
)

// Events returns the events of a game that follow the given head. It returns ErrConflict if the log does not contain
// that head. If the head's version is 0 and the game does not exist, it returns no events and no error.
func (r *Reader) Events(ctx context.Context, after Head) ([]Event, error) {
	var last int
	var erasures int64
	columns := func(e *Event) []any {
		return []any{&last, &e.Tag, &e.Kind, &e.At, &e.Mark, &e.Row, &e.Col, &e.Charged, &e.Detail, &erasures}
	}
	events, err := Query(ctx, r, columns, `
		SELECT version, tag, kind, at_us, mark, cell_row, cell_col, coalesce(charged_us, -1), coalesce(detail, ''),
			`+SelectNameErasures+`
		FROM events WHERE game = (SELECT seq FROM games WHERE public_id = $1) AND version >= $2 ORDER BY version`,
		string(after.ID), after.Version)
	if err != nil {
		return nil, err
	}
	if len(events) > 0 {
		r.names.observe(erasures)
	}
	return eventsAfter(after, events, last)
}

// eventsAfter checks that rows start at head and continue without gaps to version last. It returns the rows that
// follow head.
func eventsAfter(head Head, rows []Event, last int) ([]Event, error) {
	switch {
	case len(rows) > 0 && last != max(head.Version, 1)+len(rows)-1:
		return nil, fmt.Errorf("%w: events are missing before version %d", ErrDamaged, last)
	case head.Version == 0:
		return rows, nil
	case len(rows) == 0 || rows[0].Tag != head.Tag:
		return nil, ErrConflict
	default:
		return rows[1:], nil
	}
}
