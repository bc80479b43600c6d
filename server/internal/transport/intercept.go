// Package transport brings calls to the handlers of package rpc. It sets up the gRPC and HTTP ports, bridges
// Connect and gRPC-Web, encodes replies, and takes every call through the gate.
package transport

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"runtime/debug"
	"time"

	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"

	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/core"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/metrics"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournaments"
)

var errInternal = status.Error(codes.Internal, "internal server error; see the server log for details")

// Config is what a Dispatcher needs.
type Config struct {
	*core.Core
	Service *rpc.Service
	Gate    *admit.Gate
	Health  Health
	Metrics *metrics.Metrics
	Log     *slog.Logger
}

// A Dispatcher is what both ports have in common.
type Dispatcher struct {
	config  Config
	methods map[string]method
	// downloads is held to read one game for a download.
	downloads *semaphore.Weighted
}

// NewDispatcher returns the dispatcher for a service.
func NewDispatcher(config Config) *Dispatcher {
	return &Dispatcher{
		config: config, methods: methodTable(config.Gate.Secret != ""), downloads: semaphore.NewWeighted(1),
	}
}

// open begins a call whose headers have arrived. It comes before any interceptor,
// which would never see a call whose request does not follow.
func (d *Dispatcher) open(ctx context.Context, header metadata.MD, outbox *admit.Outbox) context.Context {
	ctx = d.config.Gate.BeginVisit(ctx, peerIP(ctx), header["x-forwarded-for"], header["authorization"])
	admit.VisitOf(ctx).Outbox = outbox
	return ctx
}

func peerIP(ctx context.Context) netip.Addr {
	if p, ok := peer.FromContext(ctx); ok {
		if tcp, ok := p.Addr.(*net.TCPAddr); ok {
			return tcp.AddrPort().Addr().Unmap()
		}
	}
	return netip.Addr{}
}

// intercept is around every handler. On the way in it takes the call through the
// gate, and on the way out it turns an error or a panic into a status.
func (d *Dispatcher) intercept(ctx context.Context, name string, handle func() error) (err error) {
	if name == grpc_health_v1.Health_Check_FullMethodName { // A flood must not make a server seem unhealthy.
		return handle()
	}
	m, known := d.methods[name]
	if !known {
		return status.Errorf(codes.Unimplemented, "this server does not support the method %s", name)
	}
	visit := admit.VisitOf(ctx)
	began := time.Now()
	defer func() {
		mistake := isUnknownTokenOrID(err)
		d.config.Gate.EndVisit(visit, mistake)
		if !mistake && visit.Player != nil && visit.Game != "" {
			d.config.Presence.Touch(visit.Player.ID, visit.Game)
		}
		if p := recover(); p != nil {
			d.config.Log.Error("call panicked", "method", name, "panic", p, "stack", string(debug.Stack()))
			err = errInternal
		} else if err != nil {
			err = d.toStatus(ctx, name, err)
		}
		d.config.Metrics.Called(name, status.Code(err), time.Since(began))
		if d.config.Log.Enabled(ctx, slog.LevelDebug) {
			d.logCall(name, visit, err, time.Since(began))
		}
	}()
	if err := d.config.Gate.Admit(ctx, visit, m.rule); err != nil {
		return err
	}
	return handle()
}

func isUnknownTokenOrID(err error) bool {
	return errors.Is(err, players.ErrInvalidToken) ||
		errors.Is(err, games.ErrNotFound) || errors.Is(err, tournaments.ErrNotFound)
}

// logCall logs nothing that the caller wrote, as they may have put a token anywhere.
func (d *Dispatcher) logCall(name string, visit *admit.Visit, err error, took time.Duration) {
	attrs := []any{"method", name, "code", status.Code(err).String(), "took", took, "from", visit.From.String()}
	if visit.Player != nil {
		attrs = append(attrs, "player", visit.Player.ID)
	}
	if visit.Game != "" {
		attrs = append(attrs, "game", visit.Game)
	}
	for _, reason := range rpc.Trailer(status.Convert(err)).Get(rpc.ReasonTrailer) {
		attrs = append(attrs, "reason", reason)
	}
	d.config.Log.Debug("call", attrs...)
}

// interceptStream is intercept for a stream, which counts against its caller while it is open.
func (d *Dispatcher) interceptStream(ctx context.Context, name string, handle func() error) error {
	return d.intercept(ctx, name, func() error {
		release, err := d.config.Gate.ReserveStream(ctx, admit.VisitOf(ctx))
		if err != nil {
			return err
		}
		defer release()
		return handle()
	})
}

func (d *Dispatcher) toStatus(ctx context.Context, name string, err error) error {
	if cause := context.Cause(ctx); errors.Is(cause, players.ErrInvalidToken) {
		err = cause
	}
	if quota, ok := errors.AsType[*tournaments.QuotaError](err); ok {
		err = &admit.Error{What: quota.What, Quota: true, RetryAfter: time.Second}
	}
	if errors.Is(err, store.ErrDamaged) && !store.IsUnreadable(err) {
		d.config.DB.ReportDamage("", err)
	}
	if limit, ok := errors.AsType[*admit.Error](err); ok {
		visit := admit.VisitOf(ctx)
		d.config.Gate.Notices.Note(limit, visit.From, visit.Player)
	}
	if explained := rpc.Explain(err); explained != nil {
		_ = grpc.SetTrailer(ctx, rpc.Trailer(explained)) // A bridge, which has no gRPC stream, does this itself.
		return explained.Err()
	}
	d.config.Log.Error("call failed", "method", name, "error", err)
	return errInternal
}
