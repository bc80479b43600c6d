package sqlite

import (
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// maxHeads limits the size of a writer's cache of heads.
const maxHeads = 1 << 14

// A writer owns the only connection that writes. Nothing else can change the data that it has read, so it can check
// a condition and then act on it, and it can cache the heads of the games in progress.
//
// Its statements use OR FAIL, so that SQLite does not need a statement journal to undo a single statement. Any
// failure rolls back the whole transaction anyway.
type writer struct {
	tx        transactor
	heads     map[match.ID]head
	heartbeat heartbeat
	disk      disk
}

// A head is the head of a game's log, together with the game's row ID.
type head struct {
	store.Head
	seq int64
}

// Commit implements store.Committer.
func (s *Store) Commit(writes []store.Write, tolerance time.Duration) ([]bool, error) {
	w := &s.writer
	if !w.disk.ensureSpace(w.tx.conn) {
		return nil, &store.PartialError{Applied: w.deleteOnly(writes), Err: errDiskFull}
	}
	var applied []bool
	if err := w.tx.transact(func() { applied = w.applyAll(writes, tolerance) }); err != nil {
		clear(w.heads)
		w.heartbeat.stored = time.Time{}
		return nil, classify(err)
	}
	return applied, nil
}

// applyAll applies the writes whose conditions hold, and renews the heartbeat. A transaction must be open.
func (w *writer) applyAll(writes []store.Write, tolerance time.Duration) (applied []bool) {
	if len(w.heads) > maxHeads {
		clear(w.heads)
	}
	// Round(0) selects the wall clock, which unlike the monotonic clock keeps running while the machine sleeps.
	now := time.Now().Round(0)
	applied = make([]bool, len(writes))
	for i, write := range writes {
		applied[i] = w.conditionsHold(write)
		if applied[i] {
			w.apply(write)
		}
	}
	w.heartbeat.renew(&w.tx, now, tolerance, slices.Contains(applied, true))
	return applied
}

// deleteOnly commits only the writes that free space. It does not update the heartbeat, because players cannot move
// while the disk is full, and that time must count as an outage.
func (w *writer) deleteOnly(writes []store.Write) (applied []bool) {
	applied = make([]bool, len(writes))
	err := w.tx.transact(func() {
		for i, write := range writes {
			applied[i] = write.FreesSpace && w.conditionsHold(write)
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

// conditionsHold reports whether all of a write's conditions hold, and all of its appends follow the current heads.
func (w *writer) conditionsHold(write store.Write) bool {
	for _, c := range write.Conditions {
		var holds bool
		w.tx.scan(c.Statement.SQL, c.Args, &holds)
		if !holds {
			return false
		}
	}
	isStale := func(a store.Append) bool { return w.headOf(a.After.ID).Head != a.After }
	return !slices.ContainsFunc(write.Appends, isStale)
}

// headOf returns the head of a game's log, or the zero head if the game does not exist.
func (w *writer) headOf(game match.ID) head {
	if h, known := w.heads[game]; known {
		return h
	}
	var h head
	if w.tx.scan(`
		SELECT game, version, tag FROM events WHERE game = (SELECT seq FROM games WHERE public_id = ?)
		ORDER BY version DESC LIMIT 1`, []any{string(game)}, &h.seq, &h.Version, &h.Tag) {
		h.ID = game
		w.heads[game] = h
	}
	return h
}

func (w *writer) apply(write store.Write) {
	for _, c := range write.Creations {
		l := c.Listing
		seq := w.tx.exec(`INSERT OR FAIL INTO games (public_id, listed, x, o, phase, due_us, tournament)
			VALUES (?, ?, nullif(?, ''), nullif(?, ''), ?, ?, nullif(?, ''))`,
			string(c.Game), c.Listed, l.X, l.O, int64(l.Phase), l.Due, string(c.Tournament))
		w.addEvent(head{store.Head{ID: c.Game}, seq}, c.Event)
	}
	for _, a := range write.Appends {
		h := w.headOf(a.After.ID)
		w.addEvent(h, a.Event)
		if a.Listing != nil {
			w.updateListing(h, *a.Listing)
		}
	}
	for _, c := range write.Changes {
		w.tx.exec(c.Statement.SQL, c.Args...)
	}
	for _, game := range write.Deletions {
		w.tx.exec(`DELETE FROM events WHERE game = (SELECT seq FROM games WHERE public_id = ?)`, string(game))
		w.tx.exec(`DELETE FROM game_requests WHERE game = (SELECT seq FROM games WHERE public_id = ?)`, string(game))
		w.tx.exec(`DELETE FROM games WHERE public_id = ?`, string(game))
		delete(w.heads, game)
	}
}

func (w *writer) addEvent(h head, e store.Event) {
	h.Version++
	h.Tag = e.Tag
	w.tx.exec(`
		INSERT OR FAIL INTO events (game, version, tag, kind, at_us, mark, cell_row, cell_col, charged_us, detail)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''))`,
		h.seq, int64(h.Version), int64(e.Tag), int64(e.Kind), e.At, int64(e.Mark), int64(e.Row), int64(e.Col),
		e.Charged, e.Detail)
	w.heads[h.ID] = h
}

// updateListing updates a game's row. It sets x and o only if necessary, because setting a column rewrites that
// column's indexes even if the value is unchanged.
func (w *writer) updateListing(h head, l store.Listing) {
	w.tx.exec(`UPDATE OR FAIL games SET phase = ?, due_us = ? WHERE seq = ?`, int64(l.Phase), l.Due, h.seq)
	if l.X != "" {
		w.tx.exec(`UPDATE OR FAIL games SET x = ? WHERE seq = ?`, l.X, h.seq)
	}
	if l.O != "" {
		w.tx.exec(`UPDATE OR FAIL games SET o = ? WHERE seq = ?`, l.O, h.seq)
	}
	if l.Phase == store.Over {
		delete(w.heads, h.ID)
	}
}
