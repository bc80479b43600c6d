package store

import (
	"context"
	"encoding/json"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// A ladder's log grows for as long as the ladder runs, so reading all of it would get slower and slower. The tables
// ladders, ladder_games and ladder_ratings hold what readers need instead. They are updated in the same write as the
// log, which remains the source of truth.
var (
	insertLadder   = declareChange(`INSERT INTO ladders (tournament) VALUES ($1)`)
	updateSnapshot = declareChange(`UPDATE ladders SET version = $2, tag = $3, snapshot = $4 WHERE tournament = $1`)
	deleteLadder   = declareChange(`DELETE FROM ladders WHERE tournament = $1`)

	insertRating = declareChange(`
		INSERT INTO ladder_ratings (tournament, entrant, games, rating, deviation, at_us)
		VALUES ($1, $2, $3, $4, $5, $6)`)
	thinRatings = declareChange(`
		DELETE FROM ladder_ratings WHERE tournament = $1 AND entrant = $2 AND games % $3 <> 0`)
	deleteRatings = declareChange(`DELETE FROM ladder_ratings WHERE tournament = $1`)
)

// SaveSnapshot replaces the snapshot of a ladder whose log ends at head.
func SaveSnapshot(head Head, s *tournament.Snapshot) Change {
	encoded, _ := json.Marshal(s) // A snapshot can always be encoded as JSON.
	return updateSnapshot(head.ID, head.Version, head.Tag, string(encoded))
}

// Snapshot returns the latest snapshot of a ladder, without names, and the head that it belongs to. It returns nil if
// there is no snapshot that matches the log and that this release can read.
func (r *Reader) Snapshot(ctx context.Context, id match.ID) (*tournament.Snapshot, Head, error) {
	head := Head{ID: id}
	text, err := queryRow(ctx, r, func(text *string) []any { return []any{&head.Version, &head.Tag, text} }, `
		SELECT version, tag, snapshot FROM ladders JOIN tournament_events USING (tournament, version, tag)
		WHERE tournament = $1`, string(id))
	var snapshot tournament.Snapshot
	if err == nil && DecodeDetail(text, &snapshot) == nil && snapshot.Version == head.Version {
		return &snapshot, head, nil
	}
	return nil, head, err
}

// LaddersOf returns the ladders in which a player is an active entrant.
func (r *Reader) LaddersOf(ctx context.Context, player string) ([]match.ID, error) {
	return Query(ctx, r, oneColumn[match.ID],
		`SELECT tournament FROM entrants JOIN ladders USING (tournament) WHERE player = $1 AND active`, player)
}

// RecordRating updates an entrant's rating history after a game. Whenever the history is full, every second point is
// deleted.
func RecordRating(ladder match.ID, p tournament.RatingPoint, at time.Time) (changes []Change) {
	step := tournament.HistoryStep(p.Games)
	if step != tournament.HistoryStep(p.Games-1) {
		changes = append(changes, thinRatings(ladder, p.Entrant, step))
	}
	if p.Games%step == 0 {
		insert := insertRating(ladder, p.Entrant, p.Games, p.Rating, p.Deviation, at.UnixMicro())
		changes = append(changes, insert.withSize(rowBytes))
	}
	return changes
}

// RatingHistory returns the stored points of an entrant's rating history, oldest first, up to the given number of
// games.
func (r *Reader) RatingHistory(
	ctx context.Context, ladder match.ID, entrant, games int,
) ([]tournament.DatedRating, error) {
	type row struct {
		tournament.RatingPoint
		at int64
	}
	columns := func(p *row) []any { return []any{&p.Entrant, &p.Games, &p.Rating, &p.Deviation, &p.at} }
	rows, err := Query(ctx, r, columns, `
		SELECT entrant, games, rating, deviation, at_us FROM ladder_ratings
		WHERE tournament = $1 AND entrant = $2 AND games <= $3 ORDER BY games`, string(ladder), entrant, games)
	history := make([]tournament.DatedRating, len(rows))
	for i, p := range rows {
		history[i] = tournament.DatedRating{RatingPoint: p.RatingPoint, At: time.UnixMicro(p.at).UTC()}
	}
	return history, err
}
