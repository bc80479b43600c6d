package rpc

import (
	"context"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// GetRatingHistory implements pb.TournamentsServer.
func (s *Service) GetRatingHistory(
	ctx context.Context, req *pb.GetRatingHistoryRequest,
) (*pb.GetRatingHistoryResponse, error) {
	id, err := s.TournamentID(ctx, req.GetTournamentId())
	if err != nil {
		return nil, err
	} else if req.GetPlayerId() == "" {
		return nil, BadField("player_id", "is required")
	}
	history, err := s.config.Director.RatingHistory(ctx, id, req.GetPlayerId())
	if err != nil {
		return nil, err
	}
	resp := &pb.GetRatingHistoryResponse{}
	for _, point := range history {
		resp.Points = append(resp.Points, &pb.RatingPoint{
			GameCount: int32(point.Games), Rating: point.Rating, RatingDeviation: point.Deviation,
			Time: timestamppb.New(point.At),
		})
	}
	return resp, nil
}
