package transport

import (
	"context"
	"errors"
	"net/http"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/tournaments"
	"github.com/tictactoe/tictactoe/server/internal/web"
)

// downloadPage is how many of a tournament's games are looked up at a time.
const downloadPage = 200

// download is a web.Downloader. It counts as a stream of GetStatus without a token.
func (d *Dispatcher) download(r *http.Request, text string, take func(web.History) (more bool)) error {
	ctx := d.openHTTP(r, nil)
	admit.VisitOf(ctx).RequestArrived()
	return d.interceptStream(ctx, pb.TicTacToe_GetStatus_FullMethodName, func() error {
		req := &pb.GetStatusRequest{GameId: text, IncludeMoves: true}
		if err := reserveIfLarge(ctx, req); err != nil {
			return err
		}
		defer admit.VisitOf(ctx).ReleaseReservation()
		status, err := d.config.Service.GetStatus(ctx, req)
		if err == nil {
			shrinkToFit(ctx, status)
			take(web.History{Status: status})
			return nil
		} else if !errors.Is(err, games.ErrNotFound) {
			return err
		}
		id, failure := d.config.Service.TournamentID(ctx, text)
		if failure == nil {
			failure = d.downloadGames(ctx, id, take)
		}
		if errors.Is(failure, tournaments.ErrNotFound) {
			return err
		}
		return failure
	})
}

func (d *Dispatcher) downloadGames(ctx context.Context, id match.ID, take func(web.History) (more bool)) error {
	filter := tournament.GameFilter{Limit: downloadPage}
	for {
		page, err := d.config.Director.Games(ctx, id, filter)
		if len(page) == 0 {
			return err
		}
		for _, listed := range page {
			filter.After = listed.Number
			status, err := d.historyInTurn(ctx, listed.ID)
			if err != nil && !games.IsLost(err) {
				return err
			} else if err == nil && !take(web.History{Status: status, Round: listed.Round}) {
				return nil
			}
		}
	}
}

// historyInTurn reads one game at a time for all downloads together, so that they leave the store to others.
func (d *Dispatcher) historyInTurn(ctx context.Context, id match.ID) (*pb.GetStatusResponse, error) {
	req := &pb.GetStatusRequest{GameId: string(id), IncludeMoves: true}
	admit.VisitOf(ctx).ReleaseReservation() // A long download lets the calls that are waiting for room go first.
	if err := reserveIfLarge(ctx, req); err != nil {
		return nil, err
	}
	if err := d.downloads.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer d.downloads.Release(1)
	status, err := d.config.Service.GetStatus(ctx, req)
	shrinkToFit(ctx, status)
	return status, err
}
