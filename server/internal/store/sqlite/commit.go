package sqlite

import (
	"reflect"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// maxHeads bounds what a writer remembers.
const maxHeads = 1 << 14

// A writer owns the one connection that writes. Nobody else can change what it
// has read, so it may check a condition first and act on it afterwards, and may
// remember where the games being played have got to.
//
// OR FAIL, in its statements, spares SQLite keeping what it would take to undo
// the one statement. Any failure undoes the whole transaction.
type writer struct {
	tx     transactor
	heads  map[match.ID]head
	pulsed time.Time
	disk   disk
	run    int32
}

// A head is the end of a log, and the row id of its game.
type head struct {
	store.Head
	seq int64
}

// Commit implements store.Committer.
func (s *Store) Commit(writes []store.Write, tolerance time.Duration) ([]bool, error) {
	w := &s.writer
	if !w.disk.makeRoom(w.tx.conn) {
		return nil, &store.PartialError{Applied: w.deleteOnly(writes), Err: errDiskFull}
	}
	applied := make([]bool, len(writes))
	err := w.tx.transact(func() {
		w.pulse(tolerance)
		for i, write := range writes {
			applied[i] = w.holds(write)
			if applied[i] {
				w.apply(write)
			}
		}
	})
	if err != nil || len(w.heads) > maxHeads {
		clear(w.heads)
		w.pulsed = time.Time{}
	}
	if err != nil {
		return nil, classify(err)
	}
	return applied, nil
}

// deleteOnly carries out the writes that do nothing but delete, as they make room.
// It leaves no pulse, since nobody can move meanwhile.
func (w *writer) deleteOnly(writes []store.Write) (applied []bool) {
	applied = make([]bool, len(writes))
	err := w.tx.transact(func() {
		for i, write := range writes {
			applied[i] = write.Deletions != nil && reflect.DeepEqual(write, store.Write{Deletions: write.Deletions})
			if applied[i] {
				w.apply(write)
			}
		}
	})
	if err != nil {
		return nil
	}
	return applied
}

func (w *writer) pulse(tolerance time.Duration) {
	now := time.Now().Round(0) // Unlike the monotonic clock, the wall clock goes on while a machine sleeps.
	if now.Sub(w.pulsed).Abs() < store.PulsePrecision {
		return
	}
	w.pulsed = now
	w.tx.exec(`DELETE FROM outages WHERE to_us >= ?`, now.UnixMicro()) // There are some if the clock has been set back.
	w.tx.exec(`INSERT INTO outages SELECT at_us, ? FROM pulse WHERE at_us < ?`, now.UnixMicro(), now.Add(-tolerance).UnixMicro())
	w.tx.exec(`UPDATE pulse SET at_us = ?`, now.UnixMicro())
	w.tx.exec(markRun(w.run))
}

// holds reports whether the conditions of a write do.
func (w *writer) holds(write store.Write) bool {
	claimed := func(key store.Key) bool {
		return w.tx.scan(`SELECT 1 FROM claims WHERE kind = ? AND name = ?`, []any{key.Kind, key.Name}, new(int))
	}
	unclaimed := func(key store.Key) bool { return !claimed(key) }
	changed := func(c store.Claim) bool {
		return !w.tx.scan(`SELECT 1 FROM claims WHERE kind = ? AND name = ? AND value = ?`, []any{c.Kind, c.Name, c.Value}, new(int))
	}
	outdated := func(h store.Head) bool { return w.headOf(h.Game).Head != h }
	return !slices.ContainsFunc(write.Unclaimed, claimed) &&
		!slices.ContainsFunc(write.Claimed, unclaimed) &&
		!slices.ContainsFunc(write.Unchanged, changed) &&
		!slices.ContainsFunc(write.Appends, func(a store.Append) bool { return outdated(a.After) }) &&
		!slices.ContainsFunc(write.Amendments, func(a store.Amendment) bool { return outdated(a.Head) })
}

// headOf returns the zero head for a game that does not exist.
func (w *writer) headOf(game match.ID) head {
	h, known := w.heads[game]
	if !known && w.tx.scan(`SELECT game, version, tag FROM events WHERE game = (SELECT seq FROM games WHERE id = ?)
		ORDER BY version DESC LIMIT 1`, []any{string(game)}, &h.seq, &h.Version, &h.Tag) {
		h.Game = game
		w.heads[game] = h
	}
	return h
}

func (w *writer) apply(write store.Write) {
	for _, c := range write.Creations {
		seq := w.tx.exec(`INSERT OR FAIL INTO games (id, listed, x, o, phase, due_us, parent)
			VALUES (?, ?, nullif(?, ''), nullif(?, ''), ?, ?, nullif(?, ''))`,
			string(c.Game), c.Listed, c.Listing.X, c.Listing.O, int64(c.Listing.Phase), c.Listing.Due, string(c.Parent))
		w.addEvent(head{store.Head{Game: c.Game}, seq}, c.Event)
	}
	for _, a := range write.Appends {
		h := w.headOf(a.After.Game)
		w.addEvent(h, a.Event)
		if a.Listing != nil {
			w.relist(h, *a.Listing)
		}
		w.replaceDetails(h.seq, a.Corrections)
	}
	for _, a := range write.Amendments {
		w.amend(a)
	}
	for _, c := range write.Claims {
		w.tx.exec(`INSERT OR REPLACE INTO claims VALUES (?, ?, ?, (SELECT seq FROM games WHERE id = ?))`, c.Kind, c.Name, c.Value, string(c.Game))
	}
	for _, key := range write.Releases {
		w.tx.exec(`DELETE FROM claims WHERE kind = ? AND name = ?`, key.Kind, key.Name)
	}
	for _, p := range write.Postponements {
		w.tx.exec(`UPDATE games SET due_us = ? WHERE id = ? AND phase NOT IN (3, 5)
			AND NOT EXISTS (SELECT 1 FROM events WHERE game = seq AND version > ?)`, p.Due, string(p.Game), p.Version)
	}
	for _, game := range write.Deletions {
		w.tx.exec(`DELETE FROM events WHERE game = (SELECT seq FROM games WHERE id = ?)`, string(game))
		w.tx.exec(`DELETE FROM claims WHERE game = (SELECT seq FROM games WHERE id = ?)`, string(game))
		w.tx.exec(`DELETE FROM games WHERE id = ?`, string(game))
		delete(w.heads, game)
	}
}

func (w *writer) addEvent(h head, e store.Event) {
	h.Version++
	h.Tag = e.Tag
	w.tx.exec(`INSERT OR FAIL INTO events (game, version, tag, kind, at_us, mark, cell_row, cell_col, charged_us, detail)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''))`, h.seq, h.Version, e.Tag, e.Kind, e.At, e.Mark, e.Row, e.Col, e.Charged, e.Detail)
	w.heads[h.Game] = h
}

func (w *writer) amend(a store.Amendment) {
	seq := w.headOf(a.Head.Game).seq
	w.replaceDetails(seq, a.Details)
	w.tx.exec(`UPDATE OR FAIL events SET tag = ? WHERE game = ?`, a.Tag, seq)
	delete(w.heads, a.Head.Game)
}

func (w *writer) replaceDetails(seq int64, details []store.Detail) {
	for _, d := range details {
		w.tx.exec(`UPDATE OR FAIL events SET detail = ? WHERE game = ? AND version = ?`, d.Text, seq, d.Version)
	}
}

// relist sets only the columns that it must, because setting one rewrites its
// indexes even if its value stays the same.
func (w *writer) relist(h head, l store.Listing) {
	w.tx.exec(`UPDATE OR FAIL games SET phase = ?, due_us = ? WHERE seq = ?`, int64(l.Phase), l.Due, h.seq)
	if l.X != "" {
		w.tx.exec(`UPDATE OR FAIL games SET x = ? WHERE seq = ?`, l.X, h.seq)
	}
	if l.O != "" {
		w.tx.exec(`UPDATE OR FAIL games SET o = ? WHERE seq = ?`, l.O, h.seq)
	}
	if l.Phase == store.Over {
		delete(w.heads, h.Game)
	}
}
