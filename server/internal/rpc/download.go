package rpc

import (
	"context"
	"errors"
	"net/http"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/director"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/tournament"
)

// downloadPage is how many of a tournament's games are looked up at a time.
const downloadPage = 200

// A History is a game with its moves, and its round if it is asked for as part of a tournament.
type History struct {
	Status *pb.GetStatusResponse
	Round  int
}

// Download passes a game to take, or else each game of a tournament, until take reports that it
// wants no more. It counts as a stream of GetStatus without a token. Its error is a status.
func (s *Service) Download(r *http.Request, text string, take func(History) (more bool)) error {
	ctx := s.openHTTP(r, nil)
	admit.VisitOf(ctx).RequestArrived()
	return s.interceptStream(ctx, pb.TicTacToe_GetStatus_FullMethodName, func() error {
		req := &pb.GetStatusRequest{GameId: text, IncludeMoves: true}
		if err := reserveIfLarge(ctx, req); err != nil {
			return err
		}
		defer admit.VisitOf(ctx).ReleaseReservation()
		status, err := s.GetStatus(ctx, req)
		if err == nil {
			shrinkToFit(ctx, status)
			take(History{Status: status})
			return nil
		} else if !errors.Is(err, referee.ErrGameNotFound) {
			return err
		}
		id, failure := s.tournamentID(ctx, text)
		if failure == nil {
			failure = s.downloadGames(ctx, id, take)
		}
		if errors.Is(failure, director.ErrNotFound) {
			return err
		}
		return failure
	})
}

func (s *Service) downloadGames(ctx context.Context, id match.ID, take func(History) (more bool)) error {
	filter := tournament.GameFilter{Limit: downloadPage}
	for {
		games, err := s.config.Director.Games(ctx, id, filter)
		if len(games) == 0 {
			return err
		}
		for _, listed := range games {
			filter.After = listed.Number
			status, err := s.historyInTurn(ctx, listed.ID)
			if err != nil && !isLost(err) {
				return err
			} else if err == nil && !take(History{status, listed.Round}) {
				return nil
			}
		}
	}
}

// historyInTurn reads one game at a time for all downloads together, so that they leave the store to others.
func (s *Service) historyInTurn(ctx context.Context, id match.ID) (*pb.GetStatusResponse, error) {
	req := &pb.GetStatusRequest{GameId: string(id), IncludeMoves: true}
	admit.VisitOf(ctx).ReleaseReservation() // A long download lets the calls that are waiting for room go first.
	if err := reserveIfLarge(ctx, req); err != nil {
		return nil, err
	}
	if err := s.downloads.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.downloads.Release(1)
	status, err := s.GetStatus(ctx, req)
	shrinkToFit(ctx, status)
	return status, err
}
