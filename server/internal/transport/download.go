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
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournaments"
	"github.com/tictactoe/tictactoe/server/internal/web"
)

// downloadPageSize is the number of a tournament's games that are listed at a time.
const downloadPageSize = 200

// download implements web.Downloader. For limits and metrics, it counts as an anonymous GetStatus stream.
func (d *Dispatcher) download(r *http.Request, text string, yield func(web.History) (more bool)) error {
	ctx := d.openHTTP(r, nil)
	admit.CallOf(ctx).RequestArrived()
	return d.interceptStream(ctx, pb.TicTacToe_GetStatus_FullMethodName, func() error {
		req := &pb.GetStatusRequest{GameId: text, IncludeMoves: true}
		if err := reserveIfLarge(ctx, req); err != nil {
			return err
		}
		defer admit.CallOf(ctx).ReleaseReservation()
		status, err := d.config.Service.GetStatus(ctx, req)
		if err == nil {
			shrinkToFit(ctx, status)
			return d.downloadGame(ctx, status, yield)
		} else if !errors.Is(err, games.ErrNotFound) {
			return err
		}
		id, tournamentErr := d.config.Service.TournamentID(ctx, text)
		if tournamentErr == nil {
			tournamentErr = d.downloadGames(ctx, id, yield)
		}
		if errors.Is(tournamentErr, tournaments.ErrNotFound) {
			return err
		}
		return tournamentErr
	})
}

// downloadGame yields one game, with the round and the ruling that its tournament has for it.
func (d *Dispatcher) downloadGame(
	ctx context.Context, status *pb.GetStatusResponse, yield func(web.History) (more bool),
) error {
	history := web.History{Status: status}
	if game := status.GetGame(); game.GetTournamentId() != "" {
		filter := tournament.GameFilter{Game: match.ID(game.GetId()), Limit: 1}
		listed, err := d.config.Director.Games(ctx, match.ID(game.GetTournamentId()), filter)
		// If the tournament is gone or damaged, the game's own record is still readable.
		if err != nil && !errors.Is(err, tournaments.ErrNotFound) && !errors.Is(err, store.ErrDamaged) {
			return err
		}
		if len(listed) > 0 {
			history.Round, history.Ruling = listed[0].Round, listed[0].Ruling
		}
	}
	yield(history)
	return nil
}

func (d *Dispatcher) downloadGames(ctx context.Context, id match.ID, yield func(web.History) (more bool)) error {
	view, err := d.config.Director.Get(ctx, id)
	if err != nil {
		return err
	}
	entrants := []string{}
	for _, standing := range view.Table.Standings {
		entrants = append(entrants, standing.Player.Name)
	}
	filter := tournament.GameFilter{Limit: downloadPageSize}
	for {
		page, err := d.config.Director.Games(ctx, id, filter)
		if len(page) == 0 {
			return err
		}
		for _, listed := range page {
			filter.After = listed.Number
			status, err := d.readHistorySerially(ctx, listed.ID)
			if err != nil && !games.IsMissingOrUnreadable(err) {
				return err
			}
			history := web.History{Status: status, Round: listed.Round, Ruling: listed.Ruling, Entrants: entrants}
			if err == nil && !yield(history) {
				return nil
			}
		}
	}
}

// readHistorySerially reads a game with its moves. All tournament downloads together read only one game at a time, so
// that they do not use up the store's connections.
func (d *Dispatcher) readHistorySerially(ctx context.Context, id match.ID) (*pb.GetStatusResponse, error) {
	req := &pb.GetStatusRequest{GameId: string(id), IncludeMoves: true}
	// Release the previous game's buffer space, so that a long download lets waiting calls go first.
	admit.CallOf(ctx).ReleaseReservation()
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
