package store

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A Request is a player's call with a request id, which makes at most one game or one tournament.
// The id is stored as bytes, because it may contain any character.
type Request struct{ Player, ID string }

func (r Request) bytes() int { return rowBytes + len(r.Player) + len(r.ID) }

var (
	gameRequestIsNew = declareCondition(
		`NOT EXISTS (SELECT 1 FROM game_requests WHERE player = $1 AND request_id = $2)`)
	insertGameRequest = declareChange(`
		INSERT INTO game_requests (player, request_id, game)
		VALUES ($1, $2, (SELECT seq FROM games WHERE public_id = $3))`)
	tournamentRequestIsNew = declareCondition(
		`NOT EXISTS (SELECT 1 FROM tournament_requests WHERE player = $1 AND request_id = $2)`)
	insertTournamentRequest = declareChange(
		`INSERT INTO tournament_requests (player, request_id, tournament) VALUES ($1, $2, $3)`)
	deleteTournamentRequest = declareChange(`DELETE FROM tournament_requests WHERE tournament = $1`)
)

// GameRequestIsNew holds if a request has made no game.
func GameRequestIsNew(req Request) Condition { return gameRequestIsNew(req.Player, []byte(req.ID)) }

// InsertGameRequest records the game that a request has made. The row is deleted with the game.
func InsertGameRequest(req Request, game match.ID) Change {
	return insertGameRequest(req.Player, []byte(req.ID), game).adding(req.bytes())
}

// GameOfRequest returns the game that a request has made, or "".
func (r *Reader) GameOfRequest(ctx context.Context, req Request) (match.ID, error) {
	return queryOne[match.ID](ctx, r,
		`SELECT public_id FROM game_requests JOIN games ON seq = game WHERE player = $1 AND request_id = $2`,
		req.Player, []byte(req.ID))
}

// TournamentRequestIsNew holds if a request has made no tournament.
func TournamentRequestIsNew(req Request) Condition {
	return tournamentRequestIsNew(req.Player, []byte(req.ID))
}

// InsertTournamentRequest records the tournament that a request has made. The row is deleted with the tournament.
func InsertTournamentRequest(req Request, tournament match.ID) Change {
	return insertTournamentRequest(req.Player, []byte(req.ID), tournament).adding(req.bytes())
}

// TournamentOfRequest returns the tournament that a request has made, or "".
func (r *Reader) TournamentOfRequest(ctx context.Context, req Request) (match.ID, error) {
	return queryOne[match.ID](ctx, r,
		`SELECT tournament FROM tournament_requests WHERE player = $1 AND request_id = $2`, req.Player, []byte(req.ID))
}
