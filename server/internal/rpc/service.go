// Package rpc has the handlers of the API. They check fields and convert to and from protobuf, and Explain
// converts their errors to statuses.
package rpc

import (
	"context"
	"log/slog"
	"runtime"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/core"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/metrics"
	"github.com/tictactoe/tictactoe/server/internal/ports"
)

// Config is what a Service needs.
type Config struct {
	*core.Core
	Gate      *admit.Gate
	Addresses ports.Addresses
	// Installation is the id of the store.
	Installation string
	// NoComputer refuses analysis, and new games against the computer.
	NoComputer bool
	Metrics    *metrics.Metrics
	Log        *slog.Logger
}

// Service implements the services of the contract. Its handlers must be called through
// package transport, which tells them who calls and translates their errors.
type Service struct {
	pb.UnimplementedTicTacToeServer
	pb.UnimplementedTournamentsServer
	pb.UnimplementedAdminServer

	config    Config
	snapshots *snapshotCache
	bulk      *semaphore.Weighted
	lister    *lister
	views     viewMessageCache
}

// NewService returns the service.
func NewService(config Config) *Service {
	return &Service{
		config:    config,
		snapshots: newSnapshotCache(),
		bulk:      semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)/2))),
		lister:    newLister(config.Core),
	}
}

// caller returns who makes a call, or nil if they sent no token.
func caller(ctx context.Context) *match.Player { return admit.VisitOf(ctx).Player }

// gameID reads the id of a game. A player's own rate bounds what their wrong ids
// cost. For anyone else, the gate may have the game looked up in turn.
func (s *Service) gameID(ctx context.Context, text string) (match.ID, error) {
	id, err := readID(text)
	visit := admit.VisitOf(ctx)
	visit.Game = id
	if err == nil && visit.Player == nil && visit.OftenWrong {
		err = s.config.Gate.LookUpSerially(ctx, func() error {
			if found, err := s.config.DB.Has(ctx, id); found || err != nil {
				return err
			}
			return games.ErrNotFound
		})
	}
	return id, err
}

// game returns the latest snapshot of the game that a request names.
func (s *Service) game(ctx context.Context, text string) (*match.Snapshot, error) {
	id, err := s.gameID(ctx, text)
	if err != nil {
		return nil, err
	}
	return s.config.Referee.Get(ctx, id)
}

// ownGame returns a game if the caller holds a seat in it, or else nil.
func (s *Service) ownGame(ctx context.Context, id match.ID) *match.Snapshot {
	if me := caller(ctx); me != nil {
		if game, err := s.config.Referee.Get(ctx, id); err == nil && game.Seats.SideOf(me) != engine.None {
			return game
		}
	}
	return nil
}
