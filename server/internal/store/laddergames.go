package store

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

var (
	insertLadderGame = declareChange(
		`INSERT INTO ladder_games (game, tournament, number, x, o) VALUES ($1, $2, $3, $4, $5)`)
	endLadderGame = declareChange(
		`UPDATE ladder_games SET ended_us = $2, x_rating = $3, o_rating = $4 WHERE game = $1`)
	deleteLadderGame  = declareChange(`DELETE FROM ladder_games WHERE game = $1`)
	deleteLadderGames = declareChange(`DELETE FROM ladder_games WHERE tournament = $1`)
)

// InsertLadderGame stores a game that a ladder starts. Games are numbered from 1.
func InsertLadderGame(ladder match.ID, number int, game tournament.Game) Change {
	pair := game.Ladder.Entrants
	return insertLadderGame(game.ID, ladder, number, pair[0], pair[1]).withSize(2 * rowBytes)
}

// EndLadderGame stores when a ladder recorded the result of a game, and the ratings after it.
func EndLadderGame(result tournament.Result, at time.Time) Change {
	if result.Ratings == nil {
		return endLadderGame(result.Game, at.UnixMicro(), nil, nil)
	}
	return endLadderGame(result.Game, at.UnixMicro(), result.Ratings[0].Rating, result.Ratings[1].Rating)
}

// DeleteLadderGames returns the write that removes deleted games from their ladders' lists.
func DeleteLadderGames(games []match.ID) Write {
	w := Write{FreesSpace: true}
	for _, game := range games {
		w.Add(deleteLadderGame(game))
	}
	return w
}

// LadderGamesEndedBefore returns up to limit games of any ladder whose results were recorded before the given time.
func (r *Reader) LadderGamesEndedBefore(ctx context.Context, before time.Time, limit int) ([]match.ID, error) {
	return Query(ctx, r, oneColumn[match.ID],
		`SELECT game FROM ladder_games WHERE ended_us < $1 ORDER BY ended_us LIMIT $2`, before.UnixMicro(), limit)
}

// AnyEntrant stands for every entrant in a LadderGameFilter.
const AnyEntrant = -1

// A LadderGameFilter is a tournament.GameFilter whose Player and Opponent have been looked up. Unfinished is ignored.
type LadderGameFilter struct {
	Ladder match.ID
	tournament.GameFilter
	// PlayerIndex and OpponentIndex are indexes of entrants, or AnyEntrant. An opponent requires a player.
	PlayerIndex, OpponentIndex int
}

// LadderGames returns the games of a ladder that match a filter.
func (r *Reader) LadderGames(ctx context.Context, f LadderGameFilter) ([]tournament.ListedGame, error) {
	query, args := f.SQL()
	return Query(ctx, r, func(g *tournament.ListedGame) []any {
		g.Round = 1
		return []any{&g.ID, &g.Number, &g.XRating, &g.ORating}
	}, query, args...)
}

// SQL returns the query for the filter, and its arguments.
func (f LadderGameFilter) SQL() (query string, args []any) {
	comparison, order, after := `>`, `ORDER BY number LIMIT $3`, f.After
	if f.NewestFirst {
		comparison, order = `<`, `ORDER BY number DESC LIMIT $3`
		if after == 0 {
			after = math.MaxInt32
		}
	}
	page := `SELECT game, number, x_rating, o_rating FROM ladder_games WHERE tournament = $1 AND number ` +
		comparison + ` $2`
	args = []any{string(f.Ladder), after, f.Limit}
	parameter := func(value any) string {
		args = append(args, value)
		return fmt.Sprintf("$%d", len(args))
	}
	if f.Game != "" {
		page += ` AND game = ` + parameter(string(f.Game))
	}
	if f.PlayerIndex != AnyEntrant {
		// Each side has its own index, which yields one page without reading the entrant's other games.
		player := parameter(f.PlayerIndex)
		asX, asO := page+` AND x = `+player, page+` AND o = `+player
		if f.OpponentIndex != AnyEntrant {
			opponent := parameter(f.OpponentIndex)
			asX, asO = asX+` AND o = `+opponent, asO+` AND x = `+opponent
		}
		page = fmt.Sprintf(
			`SELECT * FROM (%[1]s %[3]s) AS as_x UNION ALL SELECT * FROM (%[2]s %[3]s) AS as_o`, asX, asO, order)
	}
	return page + ` ` + order, args
}
