package store

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
)

var (
	tournamentLogEndsAt = declareCondition(`coalesce((
		SELECT version = $2 AND tag = $3 FROM tournament_events WHERE tournament = $1 ORDER BY version DESC LIMIT 1
	), false)`)
	insertTournamentEvent = declareChange(`
		INSERT INTO tournament_events (tournament, version, tag, at_us, detail) VALUES ($1, $2, $3, $4, $5)`)
	deleteTournamentEvents = declareChange(`DELETE FROM tournament_events WHERE tournament = $1`)
)

// AppendToTournament adds an event to a tournament's log, on condition that the log's head is after.
func (w *Write) AppendToTournament(after Head, e Event) {
	if after.Version > 0 {
		w.Require(tournamentLogEndsAt(after.ID, after.Version, after.Tag))
	}
	w.Add(insertTournamentEvent(after.ID, after.Version+1, e.Tag, e.At, e.Detail).withSize(rowBytes + len(e.Detail)))
}

// TournamentEvents is like Events, for a tournament. It returns at most limit events, because the log can be long.
func (r *Reader) TournamentEvents(ctx context.Context, after Head, limit int) ([]Event, error) {
	var last int
	var erasures int64
	events, err := Query(ctx, r, func(e *Event) []any { return []any{&last, &e.Tag, &e.At, &e.Detail, &erasures} }, `
		SELECT version, tag, at_us, detail, `+SelectNameErasures+` FROM tournament_events
		WHERE tournament = $1 AND version BETWEEN $2 AND $3 ORDER BY version`,
		string(after.ID), after.Version, after.Version+limit)
	if err != nil {
		return nil, err
	}
	if len(events) > 0 {
		r.names.observe(erasures)
	}
	return eventsAfter(after, events, last)
}

// TournamentHeads is like Heads, for tournaments.
func (r *Reader) TournamentHeads(ctx context.Context, ids []match.ID) (map[match.ID]Head, error) {
	const ofLastEvent = ` FROM tournament_events WHERE tournament = id ORDER BY version DESC LIMIT 1`
	oneOf, arg := r.dialect.OneOf(ids)
	found, err := Query(ctx, r, func(h *Head) []any { return []any{&h.ID, &h.Version, &h.Tag} }, `
		SELECT id, coalesce((SELECT version`+ofLastEvent+`), 0), coalesce((SELECT tag`+ofLastEvent+`), 0)
		FROM tournaments WHERE id `+oneOf, arg)
	heads := map[match.ID]Head{}
	for _, head := range found {
		heads[head.ID] = head
	}
	return heads, err
}
