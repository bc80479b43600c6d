package store

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A Usage is the amount that unfinished tournaments count against their organizer's quotas.
type Usage struct{ Tournaments, Games, ComputerGames int }

const fromOtherTournaments = ` FROM tournaments WHERE organizer = $1 AND status < 3 AND id <> $2`

var (
	otherUsageAtMost = declareCondition(`count(*) <= $3
		AND coalesce(sum(quota_games), 0) <= $4 AND coalesce(sum(quota_computer_games), 0) <= $5` +
		fromOtherTournaments)
	setUsage = declareChange(`UPDATE tournaments SET quota_games = $2, quota_computer_games = $3 WHERE id = $1`)
)

// OtherUsage returns the total usage of an organizer's unfinished tournaments, excluding the given tournament.
func (r *Reader) OtherUsage(ctx context.Context, organizer string, except match.ID) (Usage, error) {
	return queryRow(ctx, r, func(u *Usage) []any { return []any{&u.Tournaments, &u.Games, &u.ComputerGames} },
		`SELECT count(*), coalesce(sum(quota_games), 0), coalesce(sum(quota_computer_games), 0)`+fromOtherTournaments,
		organizer, string(except))
}

// OtherUsageAtMost requires that no field of OtherUsage exceeds the same field of limit. Without this condition, two
// concurrent writes could each fit within a quota, but exceed it together.
func OtherUsageAtMost(organizer string, except match.ID, limit Usage) Condition {
	return otherUsageAtMost(organizer, except, limit.Tournaments, limit.Games, limit.ComputerGames)
}

// SetUsage stores how many games a tournament counts against its organizer's quotas while it is unfinished.
func SetUsage(tournament match.ID, u Usage) Change {
	return setUsage(tournament, u.Games, u.ComputerGames)
}
