package rpc

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"google.golang.org/protobuf/proto"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	defaultPageSize = 50
	maxPageSize     = 200
	// maxListsAtOnce bounds the pages being filled. Each reads up to 200 games, and
	// many at once would take all the store's connections, and much memory.
	maxListsAtOnce = 2
	// maxGameSize is more than any game takes on the wire.
	maxGameSize = 8 << 10
)

// ListGames implements the service.
func (s *Service) ListGames(ctx context.Context, req *pb.ListGamesRequest) (*pb.ListGamesResponse, error) {
	page, err := readPage(caller(ctx), req)
	if err != nil {
		return nil, err
	}
	wanted := page.Limit
	page.Limit++ // One more shows whether another page follows.
	entries, err := s.config.Games.List(ctx, page)
	if err != nil {
		return nil, err
	}
	if err := s.lists.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.lists.Release(1)
	resp := &pb.ListGamesResponse{}
	size := 0
	for i, entry := range entries {
		if i == wanted || size+maxGameSize > admit.MaxReplySize {
			resp.NextPageToken = strconv.FormatInt(entries[i-1].Cursor, 10)
			break
		}
		game, err := s.config.Referee.Get(ctx, entry.ID)
		if errors.Is(err, referee.ErrGameNotFound) {
			continue // It has just been deleted.
		} else if err != nil {
			return nil, err
		}
		var message *pb.Game
		if err := s.queueIf(ctx, game.MoveCount >= longGame, func() { message = toGame(game) }); err != nil {
			return nil, err
		}
		resp.Games = append(resp.Games, message)
		size += proto.Size(message)
	}
	return resp, nil
}

func readPage(me *match.Player, req *pb.ListGamesRequest) (page store.Page, err error) {
	switch req.GetFilter() {
	case pb.ListGamesRequest_FILTER_UNSPECIFIED, pb.ListGamesRequest_FILTER_OPEN:
		page.Filter = store.OpenGames
	case pb.ListGamesRequest_FILTER_LIVE:
		page.Filter = store.LiveGames
	case pb.ListGamesRequest_FILTER_MINE:
		page.Filter = store.OwnGames
	case pb.ListGamesRequest_FILTER_MINE_UNFINISHED:
		page.Filter = store.OwnUnfinishedGames
	default:
		return page, badField("filter", "has no value %d", req.GetFilter())
	}
	if me != nil {
		page.Player = me.ID
	} else if page.Filter == store.OwnGames || page.Filter == store.OwnUnfinishedGames {
		return page, players.ErrInvalidToken
	}
	page.Limit = min(cmp.Or(int(req.GetPageSize()), defaultPageSize), maxPageSize)
	if page.Limit < 0 {
		return page, badField("page_size", "must not be negative")
	}
	if token := req.GetPageToken(); token != "" {
		if page.Before, err = strconv.ParseInt(token, 10, 64); err != nil || page.Before < 1 {
			return page, badField("page_token", "must be the next_page_token of the page before")
		}
	}
	return page, nil
}
