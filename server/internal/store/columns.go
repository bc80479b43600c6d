package store

import (
	"encoding/json"

	"github.com/tictactoe/tictactoe/internal/match"
)

// EventColumns returns the columns kind, at, mark, cell_row, cell_col and
// detail, as every database keeps them.
func EventColumns(e match.Event) []any {
	var detail any
	if e.Detail != (match.Detail{}) {
		text, _ := json.Marshal(e.Detail) // holds nothing that JSON cannot
		detail = string(text)
	}
	room := make([]any, 0, 8) // for the key too
	return append(room, int64(e.Kind), e.Time.UnixMicro(), int64(e.Mark), int64(e.Cell.Row), int64(e.Cell.Col), detail)
}

// Columns returns the columns x, o, phase and due, as every database keeps them.
func (l Listing) Columns() []any {
	return []any{nullIfEmpty(l.X), nullIfEmpty(l.O), int64(l.Phase), l.Due.UnixMicro()}
}

func nullIfEmpty(s string) any {
	if s == "" {
		return nil
	}
	return s
}

// Columns returns a row of the table players.
func (a AddPlayer) Columns() []any {
	return []any{a.Token[:], a.Player.ID, a.Player.Name, a.Time.UnixMicro()}
}

// Columns returns a row of the table seekers.
func (s Seeker) Columns() []any {
	r := s.Rules
	return []any{[]byte(s.RequestID), s.Player.ID, int64(r.Size), int64(r.WinLength), int64(r.MoveTimeout), s.Since.UnixMicro(), s.Lease.UnixMicro()}
}
