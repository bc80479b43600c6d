package rpc

import (
	"cmp"
	"context"
	"regexp"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournament"
)

// maxTournamentsListed keeps a page within admit.MaxReplySize, however long the names are.
const maxTournamentsListed = 100

var tournamentPageToken = regexp.MustCompile(`^([0-9a-f]{16}[0-9a-z-]{19})?$`)

// ListTournaments implements the service.
func (s *Service) ListTournaments(ctx context.Context, req *pb.ListTournamentsRequest) (*pb.ListTournamentsResponse, error) {
	limit, err := readPageSize(req)
	var player string
	switch me := caller(ctx); {
	case req.GetMine() && me == nil:
		return nil, players.ErrInvalidToken
	case err != nil:
		return nil, err
	case !tournamentPageToken.MatchString(req.GetPageToken()):
		return nil, errPageToken
	case req.GetMine():
		player = me.ID
	}
	page, next, err := s.config.Director.List(ctx, player, req.GetPageToken(), min(limit, maxTournamentsListed))
	resp := &pb.ListTournamentsResponse{NextPageToken: next}
	for _, summary := range page {
		resp.Tournaments = append(resp.Tournaments, toSummary(summary))
	}
	return resp, err
}

// ListTournamentGames implements the service.
func (s *Service) ListTournamentGames(ctx context.Context, req *pb.ListTournamentGamesRequest) (*pb.ListTournamentGamesResponse, error) {
	id, idErr := s.tournamentID(ctx, req.GetTournamentId())
	page, pageErr := readPaging(req)
	if err := cmp.Or(idErr, pageErr); err != nil {
		return nil, err
	}
	listed, err := s.config.Director.Games(ctx, id, tournament.GameFilter{
		Player: req.GetPlayerId(), Unfinished: req.GetUnfinished(),
		After: int(min(page.Before, tournament.MaxGames)), Limit: page.Limit + 1, // One more shows whether another page follows.
	})
	if err != nil {
		return nil, err
	}
	var ids []match.ID
	rounds := map[string]int{}
	for _, game := range listed[:min(len(listed), page.Limit)] {
		ids = append(ids, game.ID)
		rounds[string(game.ID)] = game.Round
	}
	heads, err := s.config.Games.Heads(ctx, ids)
	if err != nil {
		return nil, err
	}
	entries := make([]store.Entry, len(ids))
	for i, id := range ids {
		entries[i].Head = cmp.Or(heads[id], store.Head{Game: id})
	}
	games, looked, err := s.readGames(ctx, entries)
	resp := &pb.ListTournamentGamesResponse{}
	if looked < len(listed) {
		resp.NextPageToken = pageAfter(store.Seq(listed[looked-1].Number))
	}
	for _, game := range games {
		if !req.GetUnfinished() || game.GetStatus() == pb.GameStatus_GAME_STATUS_IN_PROGRESS { // It may have ended a moment ago.
			resp.Games = append(resp.Games, &pb.TournamentGame{Game: game, Round: int32(rounds[game.GetId()])})
		}
	}
	return resp, err
}
