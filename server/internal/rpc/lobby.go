package rpc

import (
	"cmp"
	"context"
	"strconv"
	"time"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	defaultPageSize = 50
	maxPageSize     = 200
)

// FindMatch implements the service.
func (s *Service) FindMatch(ctx context.Context, req *pb.FindMatchRequest) (*pb.FindMatchResponse, error) {
	me := caller(ctx)
	rules, err := readRules(req.GetRules(), time.Minute)
	var game *match.Snapshot
	if err = cmp.Or(err, checkRequestID(req.GetRequestId())); err == nil {
		game, err = s.Referee.FindMatch(ctx, me, req.GetRequestId(), rules)
	} else {
		game, err = s.Referee.Recall(ctx, me, req.GetRequestId(), err)
	}
	if err != nil {
		return nil, err
	}
	return &pb.FindMatchResponse{Game: toGame(game), Mark: toMark(game.SideOf(me))}, nil
}

// Rematch implements the service.
func (s *Service) Rematch(ctx context.Context, req *pb.RematchRequest) (*pb.RematchResponse, error) {
	id, err := readID(req.GetGameId())
	if err != nil {
		return nil, err
	}
	me := caller(ctx)
	game, err := s.Referee.Rematch(ctx, me, id)
	if err != nil {
		return nil, err
	}
	return &pb.RematchResponse{Game: toGame(game), Mark: toMark(game.SideOf(me))}, nil
}

// ListGames implements the service.
func (s *Service) ListGames(ctx context.Context, req *pb.ListGamesRequest) (*pb.ListGamesResponse, error) {
	q, err := readQuery(caller(ctx), req)
	if err != nil {
		return nil, err
	}
	games, next, err := s.Referee.List(ctx, q)
	if err != nil {
		return nil, err
	}
	resp := &pb.ListGamesResponse{}
	for _, game := range games {
		resp.Games = append(resp.Games, toGame(game))
	}
	if next != 0 {
		resp.NextPageToken = strconv.FormatInt(next, 10)
	}
	return resp, nil
}

func readQuery(me *match.Player, req *pb.ListGamesRequest) (q store.Query, err error) {
	switch req.GetFilter() {
	case pb.ListGamesRequest_FILTER_UNSPECIFIED, pb.ListGamesRequest_FILTER_OPEN:
		q.Filter = store.OpenGames
	case pb.ListGamesRequest_FILTER_LIVE:
		q.Filter = store.LiveGames
	case pb.ListGamesRequest_FILTER_MINE:
		q.Filter = store.OwnGames
	case pb.ListGamesRequest_FILTER_MINE_UNFINISHED:
		q.Filter = store.OwnUnfinishedGames
	default:
		return q, badField("filter", "has no value %d", req.GetFilter())
	}
	if me != nil {
		q.Player = me.ID
	} else if q.Filter == store.OwnGames || q.Filter == store.OwnUnfinishedGames {
		return q, players.ErrInvalidToken
	}
	if q.Limit = min(cmp.Or(int(req.GetPageSize()), defaultPageSize), maxPageSize); q.Limit < 0 {
		return q, badField("page_size", "must not be negative")
	}
	if token := req.GetPageToken(); token != "" {
		if q.Before, err = strconv.ParseInt(token, 10, 64); err != nil || q.Before < 1 {
			return q, badField("page_token", "must be the next_page_token of the page before")
		}
	}
	return q, nil
}
