package rpc

import (
	"cmp"
	"context"
	"time"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/match"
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
		func() *match.Snapshot { return s.ownGame(ctx, id) })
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
		func() *match.Snapshot {
			if finished := s.ownGame(ctx, id); finished != nil {
				if next := s.ownGame(ctx, finished.Rematch); next != nil && !next.Cancelled() {
					return next
				}
			}
			return nil
		})
	if err != nil {
		return nil, err
	}
	return &pb.RematchResponse{Game: toGame(game), Mark: toMark(game.SideOf(me))}, nil
}

// onRequest takes a seat by a call that has a request id. A repeat gets its game
// even if its other fields are now invalid, or the caller's quota is full.
func (s *Service) onRequest(ctx context.Context, requestID string, invalid error, take func() (*match.Snapshot, error)) (*match.Snapshot, error) {
	refusal := cmp.Or(invalid, checkRequestID(requestID))
	if refusal == nil {
		var release func()
		if release, refusal = s.reserveSeat(ctx); refusal == nil {
			defer release()
			return take()
		}
	}
	return s.Referee.Recall(ctx, caller(ctx), requestID, refusal)
}

// withinQuota takes a seat or, if the caller's quota is full, returns the one
// that they hold already.
func (s *Service) withinQuota(ctx context.Context, take func() (*match.Snapshot, error), held func() *match.Snapshot) (*match.Snapshot, error) {
	release, refusal := s.reserveSeat(ctx)
	if refusal == nil {
		defer release()
		return take()
	}
	if game := held(); game != nil {
		return game, nil
	}
	return nil, refusal
}

// reserveSeat counts a call as one of the caller's unfinished games until it is
// released, so that calls made together cannot overrun the quota.
func (s *Service) reserveSeat(ctx context.Context) (release func(), err error) {
	games, me := s.Limits.Games, caller(ctx)
	release = func() { games.Return(me.ID) }
	if err := games.Take(me.ID); err != nil || games == nil {
		return release, err
	}
	stored, err := s.Referee.CountUnfinished(ctx, me)
	if err = cmp.Or(err, games.Check(me.ID, stored)); err != nil {
		release()
	}
	return release, err
}
