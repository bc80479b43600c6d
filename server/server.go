// Package server runs the TicTacToe service, in the tictactoe command or inside
// a program of your own.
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
	"github.com/tictactoe/tictactoe/server/internal/computer"
	"github.com/tictactoe/tictactoe/server/internal/director"
	"github.com/tictactoe/tictactoe/server/internal/feed"
	"github.com/tictactoe/tictactoe/server/internal/lobby"
	"github.com/tictactoe/tictactoe/server/internal/metrics"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/ports"
	"github.com/tictactoe/tictactoe/server/internal/presence"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
	"github.com/tictactoe/tictactoe/server/internal/schedule"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/web"
)

// stopPatience is how long calls under way get to finish.
const stopPatience = 2 * time.Second

// A Server is a store and the ports that lead to it. Make one with New.
type Server struct {
	config      Config
	addresses   ports.Addresses
	ports       []*port
	db          string
	store       store.Store
	writer      *store.Batcher
	schedule    *schedule.Schedule
	tournaments *director.Director
	health      rpc.Health
	metrics     *metrics.Metrics
	// background is the work that no call asks for. Each runs until its context ends.
	background []func(context.Context)
	release    func() error
}

// New opens the store and starts listening, so that clients may connect at
// once; they are answered when Serve runs. The context bounds only New itself.
func New(ctx context.Context, config Config) (_ *Server, err error) {
	s := &Server{health: rpc.NewHealth()}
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
	limits := admit.NewLimits(admit.Settings(s.config.Limits), s.config.NoLimits)
	notices := admit.NewNotices(s.config.Logger)
	grpcPort, httpPort, err := s.openPorts(ctx, cert, &admit.ConnLimiter{Quota: limits.Connections, Proxies: s.config.TrustedProxies, Notices: notices})
	if err != nil {
		return nil, err
	}
	if s.store, s.db, err = openStore(ctx, s.config.DB, s.config.Logger); err != nil {
		return nil, err
	}
	installation, err := s.store.Reader().Installation(ctx)
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		return nil, fmt.Errorf("cannot read %s: %w", s.db, err)
	}
	service := s.newService(limits, notices, installation)
	s.tournaments.AnnounceResumedGames(ctx)
	grpcPort.protocol = rpc.NewServer(service, s.health, cert.Config())
	if httpPort.listener != nil {
		httpPort.protocol, err = web.NewServer(service, s.health, s.config.AllowOrigins, cert.Config(), s.config.Logger)
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}

// newService builds all that stands between the ports and the store.
func (s *Server) newService(limits admit.Limits, notices *admit.Notices, installation string) *rpc.Service {
	log := s.config.Logger
	reader := s.store.Reader()
	if s.config.Metrics {
		s.metrics = metrics.New(reader)
	}
	shared, _ := s.store.(store.Shared)
	s.writer = store.NewBatcher(s.metrics.Time(s.store), shared != nil)
	s.schedule = schedule.New(reader, s.writer, log, s.health.Set)
	games := referee.New(referee.Config{Reader: reader, Writer: s.writer, Shared: shared, Schedule: s.schedule, Retention: s.config.Retention, Log: log})
	registry := players.New(reader, s.writer, shared != nil)
	gameMaker := lobby.New(games, registry, reader, s.writer)
	tracker := presence.New(reader, s.writer, shared != nil)
	tournaments := director.New(director.Config{
		Reader: reader, Writer: s.writer, Referee: games, Presence: tracker, Retention: s.config.Retention, Log: log,
		BeforeGames: s.config.beforeGames(), ChargeOrganizer: limits.Storage.ChargeOrganizer,
		Quotas: director.Quotas{
			Tournaments: limits.OrganizerTournaments, Games: limits.OrganizerGames, ComputerGames: limits.OrganizerComputerGames, GamesAtOnce: limits.TournamentGamesAtOnce,
		},
	})
	s.tournaments = tournaments
	eraser := players.Eraser{Reader: reader, Writer: s.writer, Referee: games, LeaveTournament: tournaments.Erase, Log: log}
	feeds := feed.NewHub(feed.Config{Referee: games, Reader: reader, Schedule: s.schedule, Shared: shared != nil})
	tournaments.Subscribe(feeds.EntriesChanged)
	opponent := computer.New(games, bot.Player.Move, log)
	keepTime := func(ctx context.Context) { s.schedule.Run(ctx, games.Attend) }
	s.background = []func(context.Context){
		games.Run, keepTime, registry.Run, eraser.Run, gameMaker.Run, tracker.Run, feeds.Run, tournaments.Run, opponent.Run,
	}

	gate := admit.NewGate(admit.Config{
		Players: registry, Limits: limits, Seats: admit.NewSeatQuota(reader, limits.UnfinishedGames, shared != nil),
		Proxies: s.config.TrustedProxies, SignupCode: s.config.SignupCode, Secret: s.config.AdminSecret, Notices: notices,
	})
	return rpc.NewService(rpc.Config{
		Gate: gate, Referee: games, Lobby: gameMaker, Players: registry, Presence: tracker, Feeds: feeds, Director: tournaments, Computer: opponent,
		Reader: reader, Addresses: s.addresses, Installation: installation,
		NoComputer: s.config.NoComputer, Metrics: s.metrics, Log: log,
	})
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
	// Once it is time to stop, a database that has frozen gets no longer than calls do.
	patience, outOfPatience := context.WithCancel(context.WithoutCancel(ctx))
	defer outOfPatience()
	context.AfterFunc(patience, s.store.Interrupt)
	group, ctx := errgroup.WithContext(ctx)
	context.AfterFunc(ctx, func() { time.AfterFunc(stopPatience, outOfPatience) })

	// No client may be told a deadline before the time since the last server stopped
	// is known. If the store is away, the health check says so.
	_ = s.schedule.Confirm(ctx, time.Now())
	for _, p := range s.ports {
		group.Go(func() error { return p.protocol.Serve(p.listener) })
	}
	for _, run := range s.background {
		group.Go(func() error {
			run(ctx)
			return nil
		})
	}
	<-ctx.Done()

	// The referee ends its streams, but one whose reader has stalled is stuck
	// in Send until its connection is closed.
	s.health.Shutdown()
	var stopping sync.WaitGroup
	for _, p := range s.ports {
		stopping.Go(func() { p.protocol.Stop(patience) })
	}
	stopping.Wait()
	return errors.Join(group.Wait(), s.release())
}

// Close releases a server on which Serve was never called. After Serve has
// returned it does nothing.
func (s *Server) Close() error { return s.release() }

func (s *Server) closeAll() error {
	for _, p := range s.ports {
		_ = p.listener.Close() // Serve may have done all of this already.
		if p.protocol != nil {
			p.protocol.Stop(context.Background())
		}
	}
	if s.store == nil {
		return nil
	}
	if s.writer != nil {
		s.writer.Close()
	}
	return s.store.Close()
}
