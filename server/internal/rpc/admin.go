package rpc

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// FindPlayers implements pb.AdminServer.
func (s *Service) FindPlayers(ctx context.Context, req *pb.FindPlayersRequest) (*pb.FindPlayersResponse, error) {
	wanted, err := readPageSize(req)
	if err != nil {
		return nil, err
	}
	var after store.PlayerSearchResult
	if token := req.GetPageToken(); token != "" {
		if _, err := fmt.Sscanf(token, "%d/%s", &after.Created, &after.Player.ID); err != nil {
			return nil, errPageToken
		}
	}
	// Read one extra player to find out whether there is a next page.
	found, err := s.config.DB.SearchPlayers(ctx, req.GetQuery(), after, wanted+1)
	if err != nil {
		return nil, err
	}
	resp := &pb.FindPlayersResponse{}
	if len(found) > wanted {
		found = found[:wanted]
		resp.NextPageToken = fmt.Sprintf("%d/%s", found[wanted-1].Created, found[wanted-1].Player.ID)
	}
	for _, result := range found {
		games, err := s.config.DB.CountGames(ctx, result.Player.ID)
		if err != nil {
			return nil, err
		}
		resp.Accounts = append(resp.Accounts, &pb.Account{
			Player: toPlayer(&result.Player), CreateTime: toTime(time.UnixMicro(result.Created)),
			GameCount: int32(games.All), UnfinishedGameCount: int32(games.Unfinished),
		})
	}
	return resp, nil
}

// FindGames implements pb.AdminServer.
func (s *Service) FindGames(ctx context.Context, req *pb.FindGamesRequest) (*pb.FindGamesResponse, error) {
	page, err := readPaging(req)
	if err != nil {
		return nil, err
	}
	page.Filter = store.AllGames
	page.Player = req.GetPlayerId()
	if strings.ContainsRune(page.Player, 0) { // PostgreSQL rejects text that contains a NUL character.
		return nil, errNoSuchPlayer
	} else if page.Player != "" {
		page.Filter = store.OwnGames
	}
	list, err := s.listGames(ctx, page)
	return &pb.FindGamesResponse{Games: list.GetGames(), NextPageToken: list.GetNextPageToken()}, err
}

var errNoSuchPlayer = BadField("player_id", "does not match any player")

// RemovePlayer implements pb.AdminServer.
func (s *Service) RemovePlayer(ctx context.Context, req *pb.RemovePlayerRequest) (*pb.RemovePlayerResponse, error) {
	removed, err := s.config.Players.DeleteByID(ctx, req.GetPlayerId())
	if errors.Is(err, players.ErrNoSuchPlayer) {
		return nil, errNoSuchPlayer
	} else if removed {
		s.config.Log.Info("player removed by the operator",
			"player", req.GetPlayerId(), "from", admit.CallOf(ctx).From.String())
	}
	return &pb.RemovePlayerResponse{}, err
}
