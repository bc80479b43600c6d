package client

import (
	"context"
	"time"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// A RatingPoint is an entrant's rating in a ladder after one of their games.
type RatingPoint struct {
	// GameCount is the number of rated games that the entrant had finished, including this one.
	GameCount               int
	Rating, RatingDeviation float64
	Time                    time.Time
}

// RatingHistory returns the rating of an entrant in a ladder after up to 128 evenly spaced games, oldest first. The
// last element is the current rating.
func (c *Client) RatingHistory(ctx context.Context, id, playerID string) ([]RatingPoint, error) {
	req := &pb.GetRatingHistoryRequest{TournamentId: id, PlayerId: playerID}
	resp, err := call(ctx, c, c.tournaments.GetRatingHistory, req)
	var points []RatingPoint
	for _, p := range resp.GetPoints() {
		points = append(points, RatingPoint{
			GameCount: int(p.GetGameCount()), Rating: p.GetRating(), RatingDeviation: p.GetRatingDeviation(),
			Time: fromTime(p.GetTime()),
		})
	}
	return points, err
}
