package store

import (
	"cmp"
	"context"
	"math"
)

// A Filter selects the games to list.
type Filter int

// These are the filters.
const (
	OpenGames          Filter = iota // Listed games that anyone may join.
	LiveGames                        // Listed games that are being played.
	OwnGames                         // The games of Page.Player.
	OwnUnfinishedGames               // The games of Page.Player that are not over.
	AllGames                         // Every game, listed or not.
)

// A Page requests one page of the games that match a filter, using keyset pagination.
type Page struct {
	Filter Filter
	// Player is the player's ID for OwnGames and OwnUnfinishedGames.
	Player string
	// Before is the last game of the previous page, or zero for the first page.
	Before Seq
	Limit  int
}

// SQL returns the query for the page, and its arguments. Each condition must match the predicate of a partial index
// exactly, so that the database uses that index.
func (p Page) SQL() (string, []any) {
	where := func(condition string) string {
		return `SELECT seq FROM games WHERE ` + condition + ` AND seq < $1 ORDER BY seq DESC LIMIT $2`
	}
	own := func(condition string) string {
		return `SELECT * FROM (` + where(`x = $3`+condition) + `) AS x
			UNION SELECT * FROM (` + where(`o = $3`+condition) + `) AS o
			ORDER BY seq DESC LIMIT $2`
	}
	args := []any{cmp.Or(int64(p.Before), math.MaxInt64), p.Limit}
	switch p.Filter {
	case OpenGames:
		return where(`listed AND phase = 0`), args
	case LiveGames:
		return where(`listed AND phase = 2`), args
	case AllGames:
		return where(`true`), args
	case OwnGames:
		return own(``), append(args, p.Player)
	default:
		return own(` AND phase < 3`), append(args, p.Player)
	}
}

// ListGames returns a page of games, newest first.
func (r *Reader) ListGames(ctx context.Context, p Page) ([]Seq, error) {
	text, args := p.SQL()
	return Query(ctx, r, oneColumn[Seq], text, args...)
}

// GameCounts holds a player's total number of games and number of unfinished games.
type GameCounts struct{ All, Unfinished int }

// CountGames counts a player's games.
func (r *Reader) CountGames(ctx context.Context, player string) (GameCounts, error) {
	return queryRow(ctx, r, func(c *GameCounts) []any { return []any{&c.All, &c.Unfinished} }, `SELECT
		(SELECT count(*) FROM (SELECT seq FROM games WHERE x = $1 UNION SELECT seq FROM games WHERE o = $1) AS own),
		(SELECT count(*) FROM games WHERE x = $1 AND phase < 3)
			+ (SELECT count(*) FROM games WHERE o = $1 AND phase < 3 AND x IS DISTINCT FROM o)`, player)
}

// CountUnfinished counts all unfinished games.
func (r *Reader) CountUnfinished(ctx context.Context) (int, error) {
	return queryOne[int](ctx, r, `SELECT count(*) FROM games WHERE phase < 3`)
}

// CountUnfinishedOutsideTournaments counts a player's unfinished games that are not part of a tournament.
func (r *Reader) CountUnfinishedOutsideTournaments(ctx context.Context, player string) (int, error) {
	return queryOne[int](ctx, r, `
		SELECT (SELECT count(*) FROM games WHERE x = $1 AND phase < 3 AND tournament IS NULL)
		+ (SELECT count(*) FROM games WHERE o = $1 AND phase < 3 AND tournament IS NULL AND x IS DISTINCT FROM o)`,
		player)
}

// A Seat records that a player holds a seat in a game.
type Seat struct {
	Player string
	Game   Seq
}

// UnfinishedSeats returns the seats that the given players hold in unfinished games.
func (r *Reader) UnfinishedSeats(ctx context.Context, players []string) ([]Seat, error) {
	oneOf, arg := r.dialect.OneOf(players)
	return Query(ctx, r, func(s *Seat) []any { return []any{&s.Player, &s.Game} }, `
		SELECT x, seq FROM games WHERE x `+oneOf+` AND phase < 3
		UNION SELECT o, seq FROM games WHERE o `+oneOf+` AND phase < 3 ORDER BY seq`, arg)
}
