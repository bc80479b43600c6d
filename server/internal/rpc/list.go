package rpc

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"golang.org/x/sync/semaphore"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	defaultPageSize = 50
	maxPageSize     = 200
)

// listers bounds the pages being filled. Each reads up to 200 games, and many at
// once would take all the store's connections, and much memory.
var listers = semaphore.NewWeighted(2)

// ListGames implements the service.
func (s *Service) ListGames(ctx context.Context, req *pb.ListGamesRequest) (*pb.ListGamesResponse, error) {
	q, err := readQuery(caller(ctx), req)
	if err != nil {
		return nil, err
	}
	page, next, err := s.Referee.List(ctx, q)
	if err != nil {
		return nil, err
	}
	if err := listers.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer listers.Release(1)
	if err := s.Limits.Unread.Check(visitOf(ctx).from, 0); err != nil { // again, after the wait
		return nil, err
	}
	resp := &pb.ListGamesResponse{}
	for _, entry := range page {
		m, err := s.Referee.Get(ctx, entry.ID)
		if err == nil {
			err = inBulk(ctx, m.MoveCount >= longGame, func() { resp.Games = append(resp.Games, toGame(m.Snapshot)) })
		}
		if err != nil && !errors.Is(err, referee.ErrGameNotFound) { // deleted just now
			return nil, err
		}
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
