package tournament

import (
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
}

// Games returns the games that match f, in the order in which they started.
func (t *Tournament) Games(f GameFilter) (games []ListedGame) {
	candidates := t.candidateGames(f)
	first, _ := slices.BinarySearch(candidates, f.After)
	for _, i := range candidates[first:] {
		if len(games) == f.Limit {
			break
		}
		game := t.games[i]
		p := &t.pairings[game.Pairing]
		if t.includes(p, f.Player) && t.includes(p, f.Opponent) && (!f.Unfinished || t.AwaitsResult(game.ID)) {
			games = append(games, ListedGame{ID: game.ID, Number: i + 1, Round: p.round, Ruling: game.ruling})
		}
	}
	return games
}

// candidateGames returns indexes in t.games, in ascending order. They include all the games on the page that f selects.
func (t *Tournament) candidateGames(f GameFilter) (indexes []int) {
	switch e := t.entrant(f.Player); {
	case f.Game != "":
		if i := t.gameIndex(f.Game); i >= 0 {
			return []int{i}
		}
		return nil
	case f.Unfinished:
		for _, live := range t.live {
			indexes = append(indexes, live.index)
		}
		slices.Sort(indexes)
		return indexes
	case e != nil:
		return e.games
	default:
		for i := f.After; i < len(t.games) && len(indexes) < f.Limit; i++ {
			indexes = append(indexes, i)
		}
		return indexes
	}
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

// includes reports whether the entrant with the given player ID is in p. An empty ID matches every pairing.
func (t *Tournament) includes(p *pairing, player string) bool {
	first, second := t.entrants[p.entrants[0]], t.entrants[p.entrants[1]]
	return player == "" || first.player.ID == player || second.player.ID == player
}
