// Package server runs the TicTacToe service, in the tictactoe command or inside
// a program of your own.
package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/health"

	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/store/sqlite"
)

// stopPatience is how long calls under way get to finish.
const stopPatience = 2 * time.Second

// A Server is a store and the ports that lead to it. Make one with New.
type Server struct {
	config   Config
	listener net.Listener
	store    store.Store
	writer   *store.Batcher
	referee  *referee.Referee
	health   *health.Server
	grpc     *grpc.Server
	network  string
	release  func() error
}

// New opens the store and starts listening, so that clients may connect at
// once; they are answered when Serve runs. The context bounds only New itself.
func New(ctx context.Context, config Config) (_ *Server, err error) {
	s := &Server{health: health.NewServer()}
	s.release = sync.OnceValue(s.closeAll)
	defer func() {
		if err != nil {
			err = errors.Join(err, s.release())
		}
	}()
	if s.config, err = config.withDefaults(); err != nil {
		return nil, err
	}
	if s.listener, err = listen(ctx, s.config.Listen); err != nil {
		return nil, err
	}
	s.network = networkAddress(s.listener.Addr(), ownAddresses())
	db, err := sqlite.Open(ctx, s.config.DB)
	if err != nil {
		return nil, fmt.Errorf("cannot keep data in %s: %w", s.config.DB, err)
	}
	s.store, s.writer = db, store.NewBatcher(db)

	log := s.config.Logger
	setHealth(s.health, true)
	s.referee = referee.New(referee.Config{
		Store:    s.store,
		Writer:   s.writer,
		Log:      log,
		OnHealth: func(healthy bool) { setHealth(s.health, healthy) },
	})
	registry := players.New(s.store, s.writer)
	service := &rpc.Service{Referee: s.referee, Players: registry, NetworkAddress: s.network}
	s.grpc = newGRPCServer(service, &rpc.Gate{Players: registry, Log: log}, s.health)
	return s, nil
}

// Addr returns the HOST:PORT on which gRPC is served.
func (s *Server) Addr() string { return s.listener.Addr().String() }

// NetworkAddr returns the HOST:PORT at which other machines reach gRPC, or ""
// if they cannot.
func (s *Server) NetworkAddr() string { return s.network }

// DB returns where the data is kept, in a form fit to show.
func (s *Server) DB() string { return s.config.DB }

// Serve answers calls until ctx ends. It then stops within seconds, telling
// open streams to try again, releases everything and returns nil. Call it once.
func (s *Server) Serve(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		if err := s.grpc.Serve(s.listener); !errors.Is(err, grpc.ErrServerStopped) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		s.referee.Run(ctx)
		return nil
	})
	<-ctx.Done()

	// The referee ends its streams, but one whose reader has stalled is stuck
	// in Send until its connection is closed.
	s.health.Shutdown()
	impatience := time.AfterFunc(stopPatience, s.grpc.Stop)
	defer impatience.Stop()
	s.grpc.GracefulStop()
	return errors.Join(group.Wait(), s.release())
}

// Close releases a server on which Serve was never called. After Serve has
// returned it does nothing.
func (s *Server) Close() error { return s.release() }

func (s *Server) closeAll() error {
	if s.listener != nil {
		_ = s.listener.Close() // Serve may have done so
	}
	if s.store == nil {
		return nil
	}
	s.writer.Close()
	return s.store.Close()
}
