package sqlite

import (
	"fmt"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// maxHeads bounds what a writer remembers.
const maxHeads = 1 << 14

// A writer owns the one connection that writes. Nobody else can change what it
// has read, so it may check a condition first and act on it afterwards, and may
// remember where the games being played have got to.
type writer struct {
	*session
	heads map[match.ID]head
}

type head struct{ seq, version int64 }

// Commit implements store.Store.
func (w *writer) Commit(writes []store.Write) ([]bool, error) {
	applied := make([]bool, len(writes))
	err := w.transact(func() {
		for i, write := range writes {
			applied[i] = w.apply(write)
		}
	})
	if err != nil || len(w.heads) > maxHeads {
		clear(w.heads)
	}
	return applied, err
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
			AND NOT EXISTS (SELECT 1 FROM events WHERE game = seq AND version > ?)`, c.Due.UnixMicro(), string(c.Game), int64(c.Version))
	case store.Seek:
		return !w.answered(c.Request()) && w.exec(`INSERT OR REPLACE INTO seekers VALUES (?, ?, ?, ?, ?, ?, ?)`, c.Columns()...)
	case store.Unseek:
		w.exec(`DELETE FROM seekers WHERE request = ? AND player = ? OR lease < ?`, []byte(c.Request.ID), c.Request.Player, c.Now.UnixMicro())
		return true
	case store.Purge:
		clear(w.heads)
		const old = ` IN (SELECT seq FROM games WHERE phase = 3 AND due < ? ORDER BY due, seq LIMIT ?)`
		w.exec(`DELETE FROM events WHERE game`+old, c.Before.UnixMicro(), int64(c.Limit))
		w.exec(`DELETE FROM requests WHERE game`+old, c.Before.UnixMicro(), int64(c.Limit))
		return w.exec(`DELETE FROM games WHERE seq`+old, c.Before.UnixMicro(), int64(c.Limit))
	case store.Probe:
		return w.exec(`UPDATE probe SET writes = writes + 1`)
	default:
		panic(fmt.Sprintf("unknown write %T", write))
	}
}

func (w *writer) append(a store.Append) bool {
	h, known := w.heads[a.Game]
	if !known {
		w.scan(`SELECT seq, (SELECT max(version) FROM events WHERE game = seq) FROM games WHERE id = ?`, []any{string(a.Game)}, &h.seq, &h.version)
	}
	if h.seq == 0 || int64(a.Version) != h.version+1 {
		return false
	}
	w.addEvent(a.Game, head{h.seq, h.version + 1}, a.Event)
	l := a.Listing
	if l == nil {
		return true
	}
	// Setting a column rewrites its indexes, even if its value stays the same.
	switch {
	case a.Event.Kind != match.Joined:
		w.exec(`UPDATE OR FAIL games SET phase = ?, due = ? WHERE seq = ?`, int64(l.Phase), l.Due.UnixMicro(), h.seq)
	case a.Event.Mark == engine.X:
		w.exec(`UPDATE OR FAIL games SET phase = ?, due = ?, x = ? WHERE seq = ?`, int64(l.Phase), l.Due.UnixMicro(), l.X, h.seq)
	default:
		w.exec(`UPDATE OR FAIL games SET phase = ?, due = ?, o = ? WHERE seq = ?`, int64(l.Phase), l.Due.UnixMicro(), l.O, h.seq)
	}
	if l.Phase == store.Over {
		delete(w.heads, a.Game)
	}
	return true
}

// OR FAIL, here and elsewhere, spares SQLite keeping what it would take to undo
// the one statement. Any failure undoes the whole transaction.
func (w *writer) addEvent(id match.ID, h head, e match.Event) {
	w.exec(`INSERT OR FAIL INTO events (kind, at, mark, cell_row, cell_col, detail, game, version) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		append(store.EventColumns(e), h.seq, h.version)...)
	w.heads[id] = h
}

func (w *writer) create(c store.Create) bool {
	for _, r := range c.Requests {
		if w.answered(r) || c.Paired && !w.scan(`SELECT 1 FROM seekers WHERE request = ? AND player = ?`, []any{[]byte(r.ID), r.Player}) {
			return false
		}
	}
	if c.Offer != nil && !w.append(*c.Offer) {
		return false
	}
	w.exec(`INSERT OR FAIL INTO games (x, o, phase, due, id, listed) VALUES (?, ?, ?, ?, ?, ?)`, append(c.Listing.Columns(), string(c.Game), c.Listed)...)
	seq := w.lastRow
	w.addEvent(c.Game, head{seq, 1}, c.Event)
	for _, r := range c.Requests {
		w.exec(`INSERT OR FAIL INTO requests VALUES (?, ?, ?)`, []byte(r.ID), r.Player, seq)
		w.exec(`DELETE FROM seekers WHERE request = ? AND player = ?`, []byte(r.ID), r.Player)
	}
	return true
}

func (w *writer) answered(r store.Request) bool {
	return w.scan(`SELECT 1 FROM requests WHERE id = ? AND player = ?`, []any{[]byte(r.ID), r.Player})
}
