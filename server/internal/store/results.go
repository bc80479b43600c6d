package store

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A PendingResult tells a tournament how one of its games has ended. The write that ends the game
// inserts it, and the write that records it in the tournament's log deletes it, so none is lost.
type PendingResult struct {
	Tournament, Game match.ID
	Outcome          match.Outcome
}

var (
	resultIsPending = declareCondition(
		`EXISTS (SELECT 1 FROM pending_results WHERE tournament = $1 AND game = $2 AND outcome = $3)`)
	insertPendingResult = declareChange(`
		INSERT INTO pending_results (tournament, game, outcome) VALUES ($1, $2, $3)
		ON CONFLICT (tournament, game) DO UPDATE SET outcome = excluded.outcome`)
	deletePendingResult  = declareChange(`DELETE FROM pending_results WHERE tournament = $1 AND game = $2`)
	deletePendingResults = declareChange(`DELETE FROM pending_results WHERE tournament = $1`)
)

// ResultIsPending holds if a result is still stored as it was read.
func ResultIsPending(r PendingResult) Condition {
	return resultIsPending(r.Tournament, r.Game, r.Outcome)
}

// InsertPendingResult stores a result for its tournament to record.
func InsertPendingResult(r PendingResult) Change {
	return insertPendingResult(r.Tournament, r.Game, r.Outcome)
}

// DeletePendingResult deletes the result of a game, if it is pending.
func DeletePendingResult(tournament, game match.ID) Change {
	return deletePendingResult(tournament, game)
}

// PendingResults returns up to a limit of the results that a tournament has yet to record.
func (r *Reader) PendingResults(ctx context.Context, tournament match.ID, limit int) ([]PendingResult, error) {
	return Query(ctx, r, func(p *PendingResult) []any { return []any{&p.Tournament, &p.Game, &p.Outcome} },
		`SELECT tournament, game, outcome FROM pending_results WHERE tournament = $1 ORDER BY game LIMIT $2`,
		string(tournament), limit)
}

// TournamentsWithResults returns the tournaments that have pending results.
func (r *Reader) TournamentsWithResults(ctx context.Context) ([]match.ID, error) {
	return Query(ctx, r, oneColumn[match.ID], `SELECT DISTINCT tournament FROM pending_results`)
}
