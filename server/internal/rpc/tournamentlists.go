package rpc

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// maxTournamentsListed keeps a page within admit.MaxPageBytes, even if every name has the maximum length.
const maxTournamentsListed = 100

// ListTournaments implements pb.TournamentsServer.
func (s *Service) ListTournaments(
	ctx context.Context, req *pb.ListTournamentsRequest,
) (*pb.ListTournamentsResponse, error) {
	page, err := readTournamentPage(caller(ctx), req)
	if err != nil {
		return nil, err
	}
	summaries, next, err := s.config.DB.ListTournaments(ctx, page)
	if err != nil {
		return nil, err
	}
	resp := &pb.ListTournamentsResponse{}
	if next.ID != "" {
		resp.NextPageToken = fmt.Sprintf("%d/%s", next.Created, next.ID)
	}
	for _, summary := range summaries {
		resp.Tournaments = append(resp.Tournaments, toSummary(*summary))
	}
	return resp, nil
}

func readTournamentPage(me *match.Player, req *pb.ListTournamentsRequest) (page store.TournamentPage, err error) {
	if req.GetMine() {
		if me == nil {
			return page, players.ErrInvalidToken
		}
		page.Player = me.ID
	}
	if page.Limit, err = readPageSize(req); err != nil {
		return page, err
	}
	page.Limit = min(page.Limit, maxTournamentsListed)
	if token := req.GetPageToken(); token != "" {
		created, id, _ := strings.Cut(token, "/")
		page.After.ID, _ = match.ParseID(id)
		if page.After.Created, err = strconv.ParseInt(created, 10, 64); err != nil || page.After.ID == "" {
			return page, errPageToken
		}
	}
	return page, nil
}

// ListTournamentGames implements pb.TournamentsServer.
func (s *Service) ListTournamentGames(
	ctx context.Context, req *pb.ListTournamentGamesRequest,
) (*pb.ListTournamentGamesResponse, error) {
	id, err := s.TournamentID(ctx, req.GetTournamentId())
	if err != nil {
		return nil, err
	}
	filter, err := readTournamentGameFilter(req)
	if err != nil {
		return nil, err
	}
	size := filter.Limit
	filter.Limit++ // Read one extra game to find out whether there is a next page.
	listed, err := s.config.Director.Games(ctx, id, filter)
	if err != nil {
		return nil, err
	}
	var ids []match.ID
	byID := map[string]tournament.ListedGame{}
	for _, game := range listed[:min(len(listed), size)] {
		ids = append(ids, game.ID)
		byID[string(game.ID)] = game
	}
	heads, err := s.config.DB.Heads(ctx, ids)
	if err != nil {
		return nil, err
	}
	inOrder := make([]store.GameHead, len(ids))
	for i, id := range ids {
		inOrder[i].Head = cmp.Or(heads[id], store.Head{ID: id})
	}
	games, examined, err := s.readGames(ctx, inOrder)
	resp := &pb.ListTournamentGamesResponse{}
	if examined < len(listed) {
		resp.NextPageToken = pageAfter(store.Seq(listed[examined-1].Number))
	}
	for _, game := range games {
		// Filter again, because a game might have ended before the tournament recorded its result.
		if !req.GetUnfinished() || game.GetStatus() == pb.GameStatus_GAME_STATUS_IN_PROGRESS {
			scheduled := byID[game.GetId()]
			resp.Games = append(resp.Games, &pb.TournamentGame{
				Game: game, Round: int32(scheduled.Round), Ruling: rulings[scheduled.Ruling],
				XRating: scheduled.XRating, ORating: scheduled.ORating,
			})
		}
	}
	return resp, err
}

func readTournamentGameFilter(req *pb.ListTournamentGamesRequest) (filter tournament.GameFilter, err error) {
	page, err := readPaging(req)
	if err != nil {
		return filter, err
	}
	filter = tournament.GameFilter{
		Player: req.GetPlayerId(), Opponent: req.GetOpponentId(), Unfinished: req.GetUnfinished(),
		NewestFirst: req.GetNewestFirst(), After: int(min(page.Before, math.MaxInt32)), Limit: page.Limit,
	}
	if filter.Opponent != "" && (filter.Player == "" || filter.Player == filter.Opponent) {
		return filter, BadField("opponent_id", "requires player_id, and must differ from it")
	}
	if req.GetGameId() != "" {
		filter.Game, err = readID(req.GetGameId())
	}
	return filter, err
}
