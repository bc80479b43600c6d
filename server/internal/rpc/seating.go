package rpc

import (
	"cmp"
	"context"
	"time"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
)

// CreateGame implements the service.
func (s *Service) CreateGame(ctx context.Context, req *pb.CreateGameRequest) (*pb.CreateGameResponse, error) {
	me := caller(ctx)
	setup, err := readSetup(me, req)
	game, err := s.onRequest(ctx, req.GetRequestId(), err, func() (*match.Snapshot, error) {
		return s.Referee.Create(ctx, me, req.GetRequestId(), setup)
	})
	if err != nil {
		return nil, err
	}
	return &pb.CreateGameResponse{Game: toGame(game), Mark: toMark(game.SideOf(me))}, nil
}

// FindMatch implements the service.
func (s *Service) FindMatch(ctx context.Context, req *pb.FindMatchRequest) (*pb.FindMatchResponse, error) {
	me := caller(ctx)
	rules, err := readRules(req.GetRules(), time.Minute)
	game, err := s.onRequest(ctx, req.GetRequestId(), err, func() (*match.Snapshot, error) {
		from := visitOf(ctx).from // A call that waits costs as much as a stream.
		if err := s.Limits.SignedInStreams.Take(from); err != nil {
			return s.Referee.Recall(ctx, me, req.GetRequestId(), err)
		}
		defer s.Limits.SignedInStreams.Return(from)
		return s.Referee.FindMatch(ctx, me, req.GetRequestId(), rules)
	})
	if err != nil {
		return nil, err
	}
	return &pb.FindMatchResponse{Game: toGame(game), Mark: toMark(game.SideOf(me))}, nil
}

// JoinGame implements the service.
func (s *Service) JoinGame(ctx context.Context, req *pb.JoinGameRequest) (*pb.JoinGameResponse, error) {
	me := caller(ctx)
	id, err := s.locate(ctx, req.GetGameId())
	if err != nil {
		return nil, err
	}
	game, err := s.withinQuota(ctx,
		func() (*match.Snapshot, error) { return s.Referee.Do(ctx, id, match.Join{By: me}) },
		func(refusal error) (*match.Snapshot, error) {
			if held := s.ownGame(ctx, id); held != nil {
				return held, nil
			}
			return nil, refusal
		})
	if err != nil {
		return nil, err
	}
	return &pb.JoinGameResponse{Game: toGame(game), Mark: toMark(game.SideOf(me))}, nil
}

// Rematch implements the service.
func (s *Service) Rematch(ctx context.Context, req *pb.RematchRequest) (*pb.RematchResponse, error) {
	me := caller(ctx)
	id, err := s.locate(ctx, req.GetGameId())
	if err != nil {
		return nil, err
	}
	game, err := s.withinQuota(ctx,
		func() (*match.Snapshot, error) { return s.Referee.Rematch(ctx, me, id) },
		func(refusal error) (*match.Snapshot, error) {
			if finished := s.ownGame(ctx, id); finished != nil {
				if next := s.ownGame(ctx, finished.Rematch); next != nil && !next.Cancelled() {
					return next, nil
				}
			}
			return nil, refusal
		})
	if err != nil {
		return nil, err
	}
	return &pb.RematchResponse{Game: toGame(game), Mark: toMark(game.SideOf(me))}, nil
}

// onRequest takes a seat by a call that has a request id. A repeat gets its game
// even if its other fields are now invalid, or the caller's quota is full.
func (s *Service) onRequest(ctx context.Context, requestID string, invalid error, take func() (*match.Snapshot, error)) (*match.Snapshot, error) {
	recall := func(refusal error) (*match.Snapshot, error) {
		return s.Referee.Recall(ctx, caller(ctx), requestID, refusal)
	}
	if err := cmp.Or(invalid, checkRequestID(requestID)); err != nil {
		return recall(err)
	}
	return s.withinQuota(ctx, take, recall)
}

// withinQuota takes a seat if the caller's quota has room. If not, it calls
// repeat, which returns the seat that they hold already, or else the refusal.
//
// The call counts as an unfinished game while it runs, so that calls made
// together cannot overrun the quota.
func (s *Service) withinQuota(ctx context.Context, take func() (*match.Snapshot, error), repeat func(refusal error) (*match.Snapshot, error)) (*match.Snapshot, error) {
	games, me := s.Limits.Games, caller(ctx)
	if games == nil {
		return take()
	}
	if err := games.Take(me.ID); err != nil {
		return repeat(err)
	}
	stored, err := s.Referee.CountUnfinished(ctx, me)
	if err = cmp.Or(err, games.Check(me.ID, stored)); err != nil {
		games.Return(me.ID)
		return repeat(err)
	}
	defer games.Return(me.ID)
	return take()
}
