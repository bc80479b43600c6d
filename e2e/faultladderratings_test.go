//go:build linux

package e2e

import (
	"math"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// maxRatingPoints is the maximum length of a rating history.
const maxRatingPoints = 128

// checkHistory checks that an entrant's rating history is evenly spaced and ends with their rating. It adds the history
// to the ratings that clients have seen.
func (l *faultLadder) checkHistory(s *pb.Standing) {
	player, name := s.GetPlayer().GetId(), s.GetPlayer().GetName()
	history := l.ratingHistory(player)
	if len(history) < min(int(gamesOf(s)), maxRatingPoints/2) || len(history) > maxRatingPoints {
		l.Fatalf("entrant %s has %d rating points after %d games", name, len(history), gamesOf(s))
	}
	var last seenRating
	for i, point := range history {
		last = seenRating{player, point.GetGameCount(), point.GetRating(), point.GetRatingDeviation()}
		if want := min(int32(i+1)*history[0].GetGameCount(), gamesOf(s)); last.games != want {
			l.Fatalf("rating point %d of entrant %s is after %d games, want %d", i, name, last.games, want)
		}
		l.seenRatings[last] = true
	}
	if want := ratingIn(s); last != want {
		l.Fatalf("the history of entrant %s ends with %+v, but the standings have %+v", name, last, want)
	}
}

// A ratingTrail holds the ratings of one entrant that clients saw.
type ratingTrail struct {
	afterGames map[int32]seenRating
	// games has a key for the rating after each of the entrant's games, with the game counts at which clients saw it.
	games map[float64][]int32
}

// checkSeenRatings checks that all clients saw the same rating after the same number of games, and that it is the
// rating after one of that entrant's games. It returns the number of ratings that it could also recompute.
func (l *faultLadder) checkSeenRatings(games map[string][]ladderGame) (recomputed int) {
	trails := map[string]ratingTrail{}
	for player, played := range games {
		initial := ratingIn(standingOf(l.initial, player))
		trails[player] = ratingTrail{map[int32]seenRating{0: initial}, map[float64][]int32{}}
		for _, game := range played {
			trails[player].games[game.rating] = nil
		}
	}
	for seen := range l.seenRatings {
		trail := trails[seen.player]
		if _, found := trail.games[seen.rating]; !found || int(seen.games) > len(games[seen.player]) {
			l.Fatalf("a client saw the rating %+v, which belongs to none of that entrant's games", seen)
		}
		if other, found := trail.afterGames[seen.games]; found {
			l.Fatalf("a client saw the rating %+v, and another saw %+v", seen, other)
		}
		trail.afterGames[seen.games] = seen
		trail.games[seen.rating] = append(trail.games[seen.rating], seen.games)
	}
	for player, played := range games {
		for _, game := range played {
			own, knowsOwn := trails[player].before(game.rating)
			opponent, knowsOpponent := trails[game.opponent].before(game.opponentRating)
			if knowsOwn && knowsOpponent {
				l.checkRatingAfter(game, own, opponent)
				recomputed++
			}
		}
	}
	must.Equal(l, "whether any rating could be recomputed", recomputed > 0, true)
	return recomputed
}

// before returns the rating before the game that gave the entrant a rating, if clients saw enough to tell. A draw
// between equals changes no rating, so they must also have seen that the next game changed it.
func (t ratingTrail) before(after float64) (_ rating.Glicko, known bool) {
	games := t.games[after]
	if len(games) != 1 {
		return rating.Glicko{}, false
	}
	seen, known := t.afterGames[games[0]-1]
	_, knowsNext := t.afterGames[games[0]+1]
	return rating.Glicko{Rating: seen.rating, Deviation: seen.deviation, Volatility: 0.06}, known && knowsNext
}

// checkRatingAfter checks that the ladder rated a game once, and from the ratings that clients had seen before it.
func (l *faultLadder) checkRatingAfter(game ladderGame, own, opponent rating.Glicko) {
	// The volatility, tau and the time since the previous game have almost no effect on games that are minutes apart.
	const tau, tolerance = 0.5, 0.05
	want := own.After([]rating.GlickoGame{{Opponent: opponent, Score: game.score}}, 0, tau).Rating
	if math.Abs(game.rating-want) > tolerance {
		l.Fatalf("a score of %v in game %s changed the rating %+v against %+v to %v, want %v",
			game.score, game.id, own, opponent, game.rating, want)
	}
}
