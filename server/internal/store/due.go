package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

var postponeGame = declareChange(`
	UPDATE games SET due_us = $3 WHERE public_id = $1 AND phase <> 3
		AND NOT EXISTS (SELECT 1 FROM events WHERE game = seq AND version > $2)`)

// PostponeGame sets when an unfinished game is next due. It does nothing if the game has events after version.
func PostponeGame(game match.ID, version int, due time.Time) Change {
	return postponeGame(game, version, due.UnixMicro())
}

// NextDue returns the earliest time at which any job has work in the store.
func (r *Reader) NextDue(ctx context.Context) (time.Time, error) {
	due, err := queryOne[int64](ctx, r, `
		SELECT coalesce(min(due_us), $1) FROM (
			SELECT min(due_us) AS due_us FROM games WHERE phase < 3
			UNION ALL SELECT min(due_us) FROM tournaments WHERE status < 3
			UNION ALL SELECT min(expires_us) FROM game_requests WHERE expires_us IS NOT NULL
			UNION ALL SELECT 0 WHERE EXISTS (SELECT 1 FROM pending_results) OR EXISTS (SELECT 1 FROM pending_erasures)
		) AS earliest`, int64(Never))
	return time.UnixMicro(due), err
}

// DueGames returns the unfinished games that are due at now, most overdue first.
func (r *Reader) DueGames(ctx context.Context, now time.Time) ([]Seq, error) {
	due, err := Query(ctx, r, oneColumn[Seq],
		`SELECT seq FROM games WHERE phase < 3 AND due_us <= $1 ORDER BY due_us`, now.UnixMicro())
	if !errors.Is(err, ErrDamaged) {
		return due, err
	}
	// All timeouts depend on this query, so fall back to a table scan. "phase + 0" prevents the use of the index.
	r.ReportDamage("", fmt.Errorf("reading the index of game deadlines: %w", err))
	return Query(ctx, r, oneColumn[Seq],
		`SELECT seq FROM games WHERE phase + 0 < 3 AND due_us <= $1 ORDER BY due_us`, now.UnixMicro())
}

// GamesEndedBefore returns up to limit games that ended before the given time, oldest first. It omits the first skip
// games.
func (r *Reader) GamesEndedBefore(ctx context.Context, before time.Time, skip, limit int) ([]Seq, error) {
	return Query(ctx, r, oneColumn[Seq],
		`SELECT seq FROM games WHERE phase = 3 AND due_us < $1 ORDER BY due_us LIMIT $2 OFFSET $3`,
		before.UnixMicro(), limit, skip)
}
