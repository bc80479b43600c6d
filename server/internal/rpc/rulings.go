package rpc

import (
	"context"
	"slices"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// rulings maps the outcome of a ruling to its value in the API.
var rulings = []pb.GameStatus{
	match.Undecided: pb.GameStatus_GAME_STATUS_UNSPECIFIED,
	match.XWon:      pb.GameStatus_GAME_STATUS_X_WON,
	match.OWon:      pb.GameStatus_GAME_STATUS_O_WON,
	match.Drawn:     pb.GameStatus_GAME_STATUS_DRAW,
	match.Canceled:  pb.GameStatus_GAME_STATUS_CANCELLED,
}

// SetResult implements pb.TournamentsServer.
func (s *Service) SetResult(ctx context.Context, req *pb.SetResultRequest) (*pb.SetResultResponse, error) {
	game, err := readID(req.GetGameId())
	if err != nil {
		return nil, err
	}
	outcome := slices.Index(rulings, req.GetResult())
	if outcome < 0 {
		return nil, BadField("result", "must be X_WON, O_WON, DRAW, CANCELLED or UNSPECIFIED, not %v", req.GetResult())
	}
	if err := s.checkStorage(ctx); err != nil { // Only the storage budget limits the number of rulings.
		return nil, err
	}
	ruling := tournament.SetResult{By: caller(ctx), Game: game, Outcome: match.Outcome(outcome)}
	t, err := s.changeTournament(ctx, req.GetTournamentId(), ruling)
	return &pb.SetResultResponse{Tournament: t}, err
}
