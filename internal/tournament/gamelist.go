package tournament

import (
	"iter"
	"slices"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A GameFilter selects among the games that have started.
type GameFilter struct {
	// Player and Opponent, if not empty, select only the games of the entrants with these player IDs.
	Player, Opponent string
	// Game, if not empty, selects only that game.
	Game       match.ID
	Unfinished bool
	// NewestFirst reverses the list, which is otherwise in the order in which the games started.
	NewestFirst bool
	// After is the Number of the last game on the previous page, or zero for the first page. Limit is the page size.
	After, Limit int
}

// A ListedGame is a game's ID and the data about it that only its tournament has.
type ListedGame struct {
	ID match.ID
	// Number counts games from 1, in the order in which they started.
	Number, Round int
	// Ruling is match.Undecided unless the organizer has replaced the game's outcome.
	Ruling match.Outcome
	// XRating and ORating are the ratings after a game in a ladder. They are nil unless the game has been rated.
	XRating, ORating *float64
}

// Games returns the games that match f. A ladder keeps only its games in progress, so it needs f.Unfinished.
func (t *Tournament) Games(f GameFilter) (games []ListedGame) {
	if f.Unfinished {
		return t.unfinishedGames(f)
	}
	for _, i := range inOrder(t.candidateGames(f), f) {
		if len(games) == f.Limit {
			break
		}
		game := t.games[i]
		p := &t.pairings[game.Pairing]
		if f.isAfterPreviousPage(i+1) && t.includes(p.entrants, f.Player) && t.includes(p.entrants, f.Opponent) {
			games = append(games, ListedGame{ID: game.ID, Number: i + 1, Round: p.round, Ruling: game.ruling})
		}
	}
	return games
}

func (t *Tournament) unfinishedGames(f GameFilter) (games []ListedGame) {
	for _, game := range inOrder(t.liveGames(), f) {
		if len(games) == f.Limit {
			break
		}
		hasEntrants := t.includes(game.Entrants, f.Player) && t.includes(game.Entrants, f.Opponent)
		if f.isAfterPreviousPage(game.Index+1) && hasEntrants && (f.Game == "" || f.Game == game.ID) {
			games = append(games, ListedGame{ID: game.ID, Number: game.Index + 1, Round: game.Round})
		}
	}
	return games
}

// inOrder iterates over games, which must be oldest first, in the order that f selects.
func inOrder[T any](games []T, f GameFilter) iter.Seq2[int, T] {
	if f.NewestFirst {
		return slices.Backward(games)
	}
	return slices.All(games)
}

// isAfterPreviousPage reports whether the game with the given number is listed later than f.After.
func (f GameFilter) isAfterPreviousPage(number int) bool {
	if f.NewestFirst && f.After != 0 {
		return number < f.After
	}
	return number > f.After
}

// candidateGames returns indexes in t.games, in ascending order. They include all the games on the page that f selects.
func (t *Tournament) candidateGames(f GameFilter) (indexes []int) {
	switch e := t.entrant(f.Player); {
	case f.Game != "":
		if i := t.gameIndex(f.Game); i >= 0 {
			return []int{i}
		}
		return nil
	case e != nil:
		return e.games
	}
	first := f.After
	if f.NewestFirst {
		end := len(t.games)
		if f.After != 0 {
			end = min(end, f.After-1)
		}
		first = max(0, end-f.Limit)
	}
	for i := first; i < len(t.games) && len(indexes) < f.Limit; i++ {
		indexes = append(indexes, i)
	}
	return indexes
}

// gameIndex returns the index of a game in t.games, or -1. It searches backward, because most requests are for recent
// games.
func (t *Tournament) gameIndex(id match.ID) int {
	for i := range slices.Backward(t.games) {
		if t.games[i].ID == id {
			return i
		}
	}
	return -1
}

// includes reports whether the entrant with the given player ID is one of a pair. An empty ID matches every pair.
func (t *Tournament) includes(pair [2]int, player string) bool {
	first, second := t.entrants[pair[0]], t.entrants[pair[1]]
	return player == "" || first.player.ID == player || second.player.ID == player
}
