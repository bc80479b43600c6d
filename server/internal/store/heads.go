package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A Seq numbers a game, in the order of creation. An index yields only these, so
// that searching it reads no game, and a damaged game spoils no search.
type Seq int64

// An Entry says which game has a Seq, and where its log ends.
type Entry struct {
	Seq  Seq
	Head Head
}

// Entries looks games up, and keeps their order. It leaves out those that are
// gone or damaged.
func (r *Reader) Entries(ctx context.Context, seqs []Seq) (entries []Entry, err error) {
	found, err := findEntries(ctx, r, "seq", seqs)
	heads := map[Seq]Head{}
	for _, e := range found {
		heads[e.Seq] = e.Head
	}
	for _, seq := range seqs {
		if head, ok := heads[seq]; ok {
			entries = append(entries, Entry{seq, head})
		}
	}
	return entries, err
}

// Heads returns where the logs of games end. It leaves out those that are gone or damaged.
func (r *Reader) Heads(ctx context.Context, games []match.ID) (map[match.ID]Head, error) {
	found, err := findEntries(ctx, r, "public_id", games)
	heads := map[match.ID]Head{}
	for _, e := range found {
		heads[e.Head.ID] = e.Head
	}
	return heads, err
}

// Has reports whether there is a game.
func (r *Reader) Has(ctx context.Context, game match.ID) (bool, error) {
	return queryOne[bool](ctx, r, `SELECT true FROM games WHERE public_id = $1`, string(game))
}

// findEntries reads the games that have some values in a column. If it meets
// damage, it reads them by halves until it has found whose that is.
func findEntries[V any](ctx context.Context, r *Reader, column string, values []V) ([]Entry, error) {
	if len(values) == 0 {
		return nil, nil
	}
	const ofLastEvent = ` FROM events WHERE game = seq ORDER BY version DESC LIMIT 1`
	var erasures int64
	columns := func(e *Entry) []any { return []any{&e.Seq, &e.Head.ID, &e.Head.Version, &e.Head.Tag, &erasures} }
	oneOf, arg := r.dialect.OneOf(values)
	entries, err := Query(ctx, r, columns, `
		SELECT seq, public_id, (SELECT version`+ofLastEvent+`), (SELECT tag`+ofLastEvent+`), `+selectNameErasures+`
		FROM games WHERE `+column+` `+oneOf, arg)
	if len(entries) > 0 {
		r.names.observe(erasures)
	}
	if !errors.Is(err, ErrDamaged) {
		return entries, err
	}
	if len(values) == 1 {
		// The id may be lost too.
		id, _ := queryOne[match.ID](ctx, r, `SELECT public_id FROM games WHERE `+column+` `+oneOf, arg)
		r.ReportDamage(id, fmt.Errorf("reading the game with %s %v: %w", column, values[0], err))
		return nil, nil
	}
	first, err := findEntries(ctx, r, column, values[:len(values)/2])
	if err != nil {
		return nil, err
	}
	second, err := findEntries(ctx, r, column, values[len(values)/2:])
	return append(first, second...), err
}
