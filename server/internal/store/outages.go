package store

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

var deleteOutages = declareChange(`DELETE FROM outages WHERE to_us <= $1`)

// DeleteOutages deletes the outages that ended at or before endedBy.
func DeleteOutages(endedBy time.Time) Change { return deleteOutages(endedBy.UnixMicro()) }

// LastOutageEnd returns when the latest outage ended, or the Unix epoch if there are no outages.
func (r *Reader) LastOutageEnd(ctx context.Context) (time.Time, error) {
	ended, err := queryOne[int64](ctx, r, `SELECT to_us FROM outages ORDER BY to_us DESC LIMIT 1`)
	return time.UnixMicro(ended), err
}

// Outages returns all recorded outages, oldest first.
func (r *Reader) Outages(ctx context.Context) (outages match.Outages, err error) {
	type row struct{ from, to int64 }
	columns := func(o *row) []any { return []any{&o.from, &o.to} }
	rows, err := Query(ctx, r, columns, `SELECT from_us, to_us FROM outages ORDER BY to_us`)
	for _, o := range rows {
		outages = append(outages, match.Outage{From: time.UnixMicro(o.from), To: time.UnixMicro(o.to)})
	}
	return outages, err
}
