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
func (r *Reader) HeadsBySeq(ctx context.Context, seqs []Seq) (gameHeads []GameHead, err error) {
	found, err := findHeads(ctx, r, "seq", seqs)
	heads := map[Seq]Head{}
	for _, e := range found {
		heads[e.Seq] = e.Head
	}
	for _, seq := range seqs {
		if head, ok := heads[seq]; ok {
			gameHeads = append(gameHeads, GameHead{seq, head})
		}
	}
	return gameHeads, err
}

// Heads returns the heads of the given games' logs. It omits games that are deleted or corrupt.
func (r *Reader) Heads(ctx context.Context, games []match.ID) (map[match.ID]Head, error) {
	found, err := findHeads(ctx, r, "public_id", games)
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

// findHeads reads the games in which column has one of the given values. If it encounters corruption, it retries
// in halves until it has isolated the corrupt games, which it reports and omits.
func findHeads[V any](ctx context.Context, r *Reader, column string, values []V) ([]GameHead, error) {
	if len(values) == 0 {
		return nil, nil
	}
	const ofLastEvent = ` FROM events WHERE game = seq ORDER BY version DESC LIMIT 1`
	var erasures int64
	columns := func(e *GameHead) []any { return []any{&e.Seq, &e.Head.ID, &e.Head.Version, &e.Head.Tag, &erasures} }
	oneOf, arg := r.dialect.OneOf(values)
	gameHeads, err := Query(ctx, r, columns, `
		SELECT seq, public_id, (SELECT version`+ofLastEvent+`), (SELECT tag`+ofLastEvent+`), `+SelectNameErasures+`
		FROM games WHERE `+column+` `+oneOf, arg)
	if len(gameHeads) > 0 {
		r.names.observe(erasures)
	}
	if !errors.Is(err, ErrDamaged) {
		return gameHeads, err
	}
	if len(values) == 1 {
		// The ID might be unreadable too.
		id, _ := queryOne[match.ID](ctx, r, `SELECT public_id FROM games WHERE `+column+` `+oneOf, arg)
		r.ReportDamage(id, fmt.Errorf("reading the game with %s %v: %w", column, values[0], err))
		return nil, nil
	}
	first, err := findHeads(ctx, r, column, values[:len(values)/2])
	if err != nil {
		return nil, err
	}
	second, err := findHeads(ctx, r, column, values[len(values)/2:])
	return append(first, second...), err
}
