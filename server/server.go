// Package server runs the TicTacToe service, in the tictactoe command or inside
// a program of your own.
package server

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/health"

	"github.com/tictactoe/tictactoe/server/internal/limit"
	"github.com/tictactoe/tictactoe/server/internal/metrics"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/web"
)

const (
	// stopPatience is how long calls under way get to finish.
	stopPatience = 2 * time.Second
	// idleLimit is how long a connection is kept with no call on it.
	idleLimit = 2 * time.Minute
)

// A Server is a store and the ports that lead to it. Make one with New.
type Server struct {
	config    Config
	addresses rpc.Addresses
	ports     []*port
	db        string
	store     store.Store
	writer    *store.Batcher
	referee   *referee.Referee
	health    healthCheck
	metrics   *metrics.Metrics
	release   func() error
}

// New opens the store and starts listening, so that clients may connect at
// once; they are answered when Serve runs. The context bounds only New itself.
func New(ctx context.Context, config Config) (_ *Server, err error) {
	s := &Server{health: healthCheck{health.NewServer()}}
	s.release = sync.OnceValue(s.closeAll)
	defer func() {
		if err != nil {
			err = errors.Join(err, s.release())
		}
	}()
	if s.config, err = config.withDefaults(); err != nil {
		return nil, err
	}
	cert, err := loadCertificate(s.config)
	if err != nil {
		return nil, err
	}
	var limits limit.Limits
	if !s.config.NoLimits {
		limits = limit.Default()
	}
	grpcPort, httpPort, err := s.openPorts(ctx, cert, limits)
	if err != nil {
		return nil, err
	}
	if s.store, s.db, err = openStore(ctx, s.config.DB); err != nil {
		return nil, err
	}
	if s.config.Metrics {
		s.metrics = metrics.New(s.store)
	}
	s.writer = store.NewBatcher(s.metrics.Time(s.store))

	log := s.config.Logger
	s.health.set(true)
	s.referee = referee.New(referee.Config{Store: s.store, Writer: s.writer, Log: log, Retention: s.config.Retention, OnHealth: s.health.set})
	registry := players.New(s.store, s.writer)
	service := &rpc.Service{Referee: s.referee, Players: registry, Codec: rpc.NewCodec(), Addresses: s.addresses, Limits: limits, SignupCode: s.config.SignupCode}
	gate := &rpc.Gate{Players: registry, Limits: limits, Proxies: s.config.TrustedProxies, Metrics: s.metrics, Log: log}
	grpcPort.protocol = newGRPC(service, gate, s.health, cert.config())
	if httpPort != nil {
		handler, err := web.Handler(service, gate, s.config.AllowOrigins, s.health.serving)
		if err != nil {
			return nil, err
		}
		httpPort.protocol = newHTTP(handler, cert.config(), log)
	}
	return s, nil
}

// Addr returns the HOST:PORT on which gRPC is served.
func (s *Server) Addr() string { return s.addresses.GRPC.Listening.String() }

// NetworkAddr returns the HOST:PORT at which other machines reach gRPC, or ""
// if they cannot.
func (s *Server) NetworkAddr() string { return s.addresses.GRPC.Network }

// PageURL returns the best address at which to open the page, or "" if there is
// no page.
func (s *Server) PageURL() string { return s.addresses.PageURL("", true) }

// DB returns where the data is kept, without any password.
func (s *Server) DB() string { return s.db }

// MetricsHandler serves the server's figures in Prometheus's format, if
// Config.Metrics is set.
func (s *Server) MetricsHandler() http.Handler { return s.metrics.Handler() }

// Serve answers calls until ctx ends. It then stops within seconds, telling
// open streams to try again, releases everything and returns nil. Call it once.
func (s *Server) Serve(ctx context.Context) error {
	if s.addresses.InTheClear() {
		s.config.Logger.Warn("serving other machines without TLS, so tokens and games cross the network in the clear")
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, p := range s.ports {
		group.Go(func() error { return p.serve(p.listener) })
	}
	group.Go(func() error {
		s.referee.Run(ctx)
		return nil
	})
	<-ctx.Done()

	// The referee ends its streams, but one whose reader has stalled is stuck
	// in Send until its connection is closed.
	s.health.Shutdown()
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopPatience)
	defer cancel()
	var stopping sync.WaitGroup
	for _, p := range s.ports {
		stopping.Go(func() { p.stop(patience) })
	}
	stopping.Wait()
	return errors.Join(group.Wait(), s.release())
}

// Close releases a server on which Serve was never called. After Serve has
// returned it does nothing.
func (s *Server) Close() error { return s.release() }

func (s *Server) closeAll() error {
	for _, p := range s.ports {
		if _ = p.listener.Close(); p.protocol != nil { // Serve may have done both.
			p.stop(context.Background())
		}
	}
	if s.store == nil {
		return nil
	}
	s.writer.Close()
	return s.store.Close()
}
