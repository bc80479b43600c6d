package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A Seq is the sequence number of a game, assigned in order of creation. Index searches return only sequence
// numbers, so that they do not read the games and a corrupt game cannot make a search fail.
type Seq int64

// A GameHead pairs a game's Seq with the head of its log.
type GameHead struct {
	Seq  Seq
	Head Head
}

// HeadsBySeq returns a GameHead for each of seqs, in the same order. It omits games that are deleted or corrupt.
func (r *Reader) HeadsBySeq(ctx context.Context, seqs []Seq) (entries []GameHead, err error) {
	found, err := findEntries(ctx, r, "seq", seqs)
	heads := map[Seq]Head{}
	for _, e := range found {
		heads[e.Seq] = e.Head
	}
	for _, seq := range seqs {
		if head, ok := heads[seq]; ok {
			entries = append(entries, GameHead{seq, head})
		}
	}
	return entries, err
}

// Heads returns the heads of the given games' logs. It omits games that are deleted or corrupt.
func (r *Reader) Heads(ctx context.Context, games []match.ID) (map[match.ID]Head, error) {
	found, err := findEntries(ctx, r, "public_id", games)
	heads := map[match.ID]Head{}
	for _, e := range found {
		heads[e.Head.ID] = e.Head
	}
	return heads, err
}

// HasGame reports whether a game exists.
func (r *Reader) HasGame(ctx context.Context, game match.ID) (bool, error) {
	return queryOne[bool](ctx, r, `SELECT true FROM games WHERE public_id = $1`, string(game))
}

// findEntries reads the games in which column has one of the given values. If it encounters corruption, it retries
// in halves until it has isolated the corrupt games, which it reports and omits.
func findEntries[V any](ctx context.Context, r *Reader, column string, values []V) ([]GameHead, error) {
	if len(values) == 0 {
		return nil, nil
	}
	const ofLastEvent = ` FROM events WHERE game = seq ORDER BY version DESC LIMIT 1`
	var erasures int64
	columns := func(e *GameHead) []any { return []any{&e.Seq, &e.Head.ID, &e.Head.Version, &e.Head.Tag, &erasures} }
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
		// The ID might be unreadable too.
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
