// Package server runs a tictactoe server. The tictactoe command uses it, and other programs can embed it.
package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/core"
	"github.com/tictactoe/tictactoe/server/internal/host"
	"github.com/tictactoe/tictactoe/server/internal/metrics"
	"github.com/tictactoe/tictactoe/server/internal/ports"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournaments"
	"github.com/tictactoe/tictactoe/server/internal/transport"
)

// stopTimeout is how long calls in progress are given to finish during shutdown.
const stopTimeout = 2 * time.Second

// A Server serves the API from one database. Create one with [New].
type Server struct {
	config    Config
	addresses ports.Addresses
	ports     []*port
	db        string
	store     store.Store
	core      *core.Core
	host      *host.Host
	health    transport.Health
	metrics   *metrics.Metrics
	release   func() error
}

// New opens the database and starts listening. Clients can connect immediately, but their calls are not answered
// until [Server.Serve] runs. The context applies only to New itself.
func New(ctx context.Context, config Config) (_ *Server, err error) {
	s := &Server{health: transport.NewHealth()}
	s.release = sync.OnceValue(s.closeAll)
	defer func() {
		if err != nil {
			err = errors.Join(err, s.release())
		}
	}()
	if s.config, err = config.withDefaults(); err != nil {
		return nil, err
	}
	cert, err := ports.LoadCertificate(s.config.TLSCert, s.config.TLSKey, s.config.Logger)
	if err != nil {
		return nil, err
	}
	limits := admit.NewLimits(s.config.Limits, s.config.NoLimits)
	limitLogger := admit.NewLimitLogger(s.config.Logger)
	limiter := &admit.ConnLimiter{Quota: limits.Connections, Proxies: s.config.TrustedProxies, LimitLogger: limitLogger}
	grpcPort, httpPort, err := s.openPorts(ctx, cert, limiter)
	if err != nil {
		return nil, err
	}
	if s.store, s.db, err = openStore(ctx, s.config.DB, s.config.Logger); err != nil {
		return nil, err
	}
	if err := s.startLocalHost(); err != nil {
		return nil, err
	}
	installation, err := s.store.Reader().Installation(ctx)
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		return nil, fmt.Errorf("cannot read %s: %w", s.db, err)
	}
	dispatcher := s.newDispatcher(limits, limitLogger, installation)
	grpcPort.protocol = transport.NewGRPCServer(dispatcher, cert.Config())
	if httpPort.listener != nil {
		httpPort.protocol, err = transport.NewHTTPServer(dispatcher, s.config.AllowOrigins, cert.Config())
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}

// newDispatcher builds all the layers between the ports and the store.
func (s *Server) newDispatcher(
	limits admit.Limits, limitLogger *admit.LimitLogger, installation string,
) *transport.Dispatcher {
	log := s.config.Logger
	reader := s.store.Reader()
	quotas := s.config.Limits.Resolve(s.config.NoLimits)
	if s.config.Metrics {
		s.metrics = metrics.New(reader)
	}
	shared, _ := s.store.(store.Shared)
	newCore := core.New
	if s.host != nil {
		newCore = s.host.NewCore
	}
	s.core = newCore(core.Config{
		Reader: reader, Committer: s.metrics.WrapCommitter(s.store), Shared: shared, OnHealth: s.health.Set,
		Retention: s.config.Retention, Search: bot.Player.Move, Log: log,
		Storage: limits.Storage,
		Quotas: tournaments.Quotas{
			Tournaments: quotas.OrganizerTournaments, Games: quotas.OrganizerGames,
			ComputerGames: quotas.OrganizerComputerGames, GamesAtOnce: quotas.TournamentGamesAtOnce,
		},
	})
	gate := admit.NewGate(admit.Config{
		Players: s.core.Players, Limits: limits, Seats: admit.NewSeatQuota(reader, quotas.UnfinishedGames, s.core.Bus),
		Proxies: s.config.TrustedProxies, SignupCode: s.config.SignupCode, Secret: s.config.AdminSecret,
		LimitLogger: limitLogger,
	})
	service := rpc.NewService(rpc.Config{
		Core: s.core, Gate: gate, Addresses: s.addresses, Installation: installation,
		NoComputer: s.config.NoComputer, Metrics: s.metrics, Log: log,
	})
	return transport.NewDispatcher(transport.Config{
		Core: s.core, Service: service, Gate: gate, Health: s.health, Metrics: s.metrics, Log: log,
		IsLocalRun: s.config.LocalRun != nil,
	})
}

// Addr returns the HOST:PORT on which gRPC is served.
func (s *Server) Addr() string { return s.addresses.GRPC.Listening.String() }

// NetworkAddr returns the HOST:PORT at which other machines can reach the gRPC port, or "" if they cannot.
func (s *Server) NetworkAddr() string { return s.addresses.GRPC.Network }

// PageURL returns the best URL at which to open the web page, or "" if the web page is not served.
func (s *Server) PageURL() string { return s.addresses.PageURL("", true) }

// DB returns the path or URL of the database, with any password removed.
func (s *Server) DB() string { return s.db }

// MetricsHandler returns a handler that serves the server's metrics in the Prometheus format. Unless
// Config.Metrics is set, the handler responds with 404.
func (s *Server) MetricsHandler() http.Handler { return s.metrics.Handler() }

// Serve handles calls until ctx is done. It then shuts down within seconds: it ends open streams with an error that
// tells clients to retry, releases all resources and returns nil. Call Serve only once.
func (s *Server) Serve(ctx context.Context) error {
	if s.addresses.ExposedWithoutTLS() {
		s.config.Logger.Warn("serving other machines without TLS; tokens and games are sent unencrypted")
	}
	// During shutdown, an unresponsive database gets the same grace period as calls in progress.
	grace, endGrace := context.WithCancel(context.WithoutCancel(ctx))
	defer endGrace()
	context.AfterFunc(grace, s.store.Interrupt)
	group, ctx := errgroup.WithContext(ctx)
	context.AfterFunc(ctx, func() { time.AfterFunc(stopTimeout, endGrace) })

	_ = s.core.Start(ctx) // If the store is unavailable, the health check reports it.
	for _, p := range s.ports {
		group.Go(func() error { return p.protocol.Serve(p.listener) })
	}
	group.Go(func() error {
		s.core.Run(ctx)
		return nil
	})
	<-ctx.Done()

	// The core ends its streams, but a stream whose client has stopped reading stays blocked in Send until its
	// connection is closed. Stop therefore closes any remaining connections when the grace period ends.
	s.health.Shutdown()
	var stopping sync.WaitGroup
	for _, p := range s.ports {
		stopping.Go(func() { p.protocol.Stop(grace) })
	}
	stopping.Wait()
	return errors.Join(group.Wait(), s.release())
}

// Close releases the resources of a server on which Serve was never called. After Serve has returned, Close does
// nothing.
func (s *Server) Close() error { return s.release() }

func (s *Server) closeAll() error {
	for _, p := range s.ports {
		_ = p.listener.Close() // Serve might have closed and stopped the port already.
		if p.protocol != nil {
			p.protocol.Stop(context.Background())
		}
	}
	if s.store == nil {
		return nil
	}
	if s.core != nil {
		s.core.Close()
	}
	return s.store.Close()
}
