package store

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A Request identifies a call by its player and its request ID, which is an idempotency key. A request creates at
// most one game or one tournament. The ID is stored as bytes, because it may contain any character.
type Request struct{ Player, ID string }

func (r Request) bytes() int { return rowBytes + len(r.Player) + len(r.ID) }

var (
	gameRequestIsNew = declareCondition(
		`NOT EXISTS (SELECT 1 FROM game_requests WHERE player = $1 AND request_id = $2)`)
	insertGameRequest = declareChange(`
		INSERT INTO game_requests (player, request_id, game)
		VALUES ($1, $2, (SELECT seq FROM games WHERE public_id = $3))`)
	insertCancellation = declareChange(
		`INSERT INTO game_requests (player, request_id, expires_us) VALUES ($1, $2, $3)`)
	deleteExpiredCancellations = declareChange(`
		DELETE FROM game_requests WHERE (player, request_id) IN (
			SELECT player, request_id FROM game_requests WHERE expires_us <= $1 LIMIT 1000)`)
	tournamentRequestIsNew = declareCondition(
		`NOT EXISTS (SELECT 1 FROM tournament_requests WHERE player = $1 AND request_id = $2)`)
	insertTournamentRequest = declareChange(
		`INSERT INTO tournament_requests (player, request_id, tournament) VALUES ($1, $2, $3)`)
	deleteTournamentRequest = declareChange(`DELETE FROM tournament_requests WHERE tournament = $1`)
)

// GameRequestIsNew requires that a request has not created a game and has not been canceled.
func GameRequestIsNew(req Request) Condition { return gameRequestIsNew(req.Player, []byte(req.ID)) }

// InsertGameRequest records the game that a request created. The row is deleted with the game.
func InsertGameRequest(req Request, game match.ID) Change {
	return insertGameRequest(req.Player, []byte(req.ID), game).withSize(req.bytes())
}

// InsertCancellation records that a request was canceled. The request cannot create a game until the row expires.
func InsertCancellation(req Request, expires time.Time) Change {
	return insertCancellation(req.Player, []byte(req.ID), expires.UnixMicro()).withSize(req.bytes())
}

// DeleteExpiredCancellations deletes up to 1,000 expired cancellations. The limit keeps the commit short.
func DeleteExpiredCancellations(now time.Time) Change {
	return deleteExpiredCancellations(now.UnixMicro())
}

// HasExpiredCancellations reports whether DeleteExpiredCancellations would delete any rows.
func (r *Reader) HasExpiredCancellations(ctx context.Context, now time.Time) (bool, error) {
	return queryOne[bool](ctx, r, `SELECT EXISTS (SELECT 1 FROM game_requests WHERE expires_us <= $1)`, now.UnixMicro())
}

// A RequestOutcome is the result of a request to create a game. It is zero for a new request.
type RequestOutcome struct {
	Game     match.ID
	Canceled bool
}

// OutcomeOfRequest returns the stored result of a request to create a game.
func (r *Reader) OutcomeOfRequest(ctx context.Context, req Request) (RequestOutcome, error) {
	return queryRow(ctx, r, func(o *RequestOutcome) []any { return []any{&o.Game, &o.Canceled} }, `
		SELECT coalesce(public_id, ''), game IS NULL FROM game_requests LEFT JOIN games ON seq = game
		WHERE player = $1 AND request_id = $2`, req.Player, []byte(req.ID))
}

// TournamentRequestIsNew requires that a request has not created a tournament.
func TournamentRequestIsNew(req Request) Condition {
	return tournamentRequestIsNew(req.Player, []byte(req.ID))
}

// InsertTournamentRequest records the tournament that a request created. The row is deleted with the tournament.
func InsertTournamentRequest(req Request, tournament match.ID) Change {
	return insertTournamentRequest(req.Player, []byte(req.ID), tournament).withSize(req.bytes())
}

// TournamentOfRequest returns the tournament that a request created, or "" if there is none.
func (r *Reader) TournamentOfRequest(ctx context.Context, req Request) (match.ID, error) {
	return queryOne[match.ID](ctx, r,
		`SELECT tournament FROM tournament_requests WHERE player = $1 AND request_id = $2`, req.Player, []byte(req.ID))
}
