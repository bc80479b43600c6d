package rpc

import (
	"cmp"
	"context"
	"strconv"

	"google.golang.org/protobuf/proto"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	defaultPageSize = 50
	maxPageSize     = 200
	// maxGameSize is an upper bound on the encoded size of a game, in bytes.
	maxGameSize = 8 << 10
	// listItemOverhead is an upper bound on the bytes that a list adds for each game.
	listItemOverhead = 16
)

// ListGames implements pb.TicTacToeServer.
func (s *Service) ListGames(ctx context.Context, req *pb.ListGamesRequest) (*pb.ListGamesResponse, error) {
	page, err := readListGamesRequest(caller(ctx), req)
	if err != nil {
		return nil, err
	}
	return s.listGames(ctx, page)
}

func (s *Service) listGames(ctx context.Context, page store.Page) (*pb.ListGamesResponse, error) {
	wanted := page.Limit
	page.Limit++ // Read one extra game to find out whether there is a next page.
	listed, err := s.config.DB.ListGames(ctx, page)
	if err != nil {
		return nil, err
	}
	resp := &pb.ListGamesResponse{}
	if len(listed) > wanted {
		listed = listed[:wanted]
		resp.NextPageToken = pageAfter(listed[wanted-1])
	}
	heads, err := s.config.DB.HeadsBySeq(ctx, listed)
	if err != nil {
		return nil, err
	}
	read, examined, err := s.readGames(ctx, heads)
	if examined < len(heads) {
		resp.NextPageToken = pageAfter(heads[examined-1].Seq)
	}
	resp.Games = read
	return resp, err
}

// readGames reads games in order until the reply is full. It skips games that cannot be read. It also returns the
// number of games that it examined, including the skipped ones.
func (s *Service) readGames(ctx context.Context, heads []store.GameHead) (read []*pb.Game, examined int, err error) {
	size := 0
	for i, listed := range heads {
		if size+maxGameSize > admit.MaxPageBytes {
			return read, i, nil
		}
		game, err := s.lister.get(ctx, listed.Head)
		if games.IsMissingOrUnreadable(err) {
			continue
		} else if err != nil {
			return nil, len(heads), err
		}
		read = append(read, game)
		size += proto.Size(game) + listItemOverhead
	}
	return read, len(heads), nil
}

func pageAfter(last store.Seq) string { return strconv.FormatInt(int64(last), 10) }

func readListGamesRequest(me *match.Player, req *pb.ListGamesRequest) (store.Page, error) {
	page, invalid := readPaging(req)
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
		return page, BadField("filter", "has the unknown value %d", req.GetFilter())
	}
	if me != nil {
		page.Player = me.ID
	} else if page.Filter == store.OwnGames || page.Filter == store.OwnUnfinishedGames {
		return page, players.ErrInvalidToken
	}
	return page, invalid
}

// A pagedRequest is a request for one page of a list.
type pagedRequest interface {
	GetPageSize() int32
	GetPageToken() string
}

var errPageToken = BadField("page_token", "must be the next_page_token of the previous page")

func readPageSize(req pagedRequest) (int, error) {
	if req.GetPageSize() < 0 {
		return 0, BadField("page_size", "must not be negative")
	}
	return min(cmp.Or(int(req.GetPageSize()), defaultPageSize), maxPageSize), nil
}

// readPaging parses the page size and page token of a request for games. The caller must set the page's filter.
func readPaging(req pagedRequest) (page store.Page, err error) {
	if page.Limit, err = readPageSize(req); err != nil {
		return page, err
	}
	if token := req.GetPageToken(); token != "" {
		before, err := strconv.ParseInt(token, 10, 64)
		if err != nil || before < 1 {
			return page, errPageToken
		}
		page.Before = store.Seq(before)
	}
	return page, nil
}
