// Package transport delivers calls to the handlers of package rpc. It sets up the gRPC and HTTP servers, bridges
// Connect and gRPC-Web, encodes replies, and passes every call through admission control.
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

// Config holds the dependencies of a Dispatcher.
type Config struct {
	*core.Core
	Service *rpc.Service
	Gate    *admit.Gate
	Health  Health
	Metrics *metrics.Metrics
	Log     *slog.Logger
	// IsLocalRun is true for the server of 'tournament run'.
	IsLocalRun bool
}

// A Dispatcher holds the method table and the interceptor that the gRPC and HTTP servers share.
type Dispatcher struct {
	config  Config
	methods map[string]method
	// downloads is a semaphore that is held while one game is read for a tournament download.
	downloads *semaphore.Weighted
}

// NewDispatcher returns a new Dispatcher.
func NewDispatcher(config Config) *Dispatcher {
	return &Dispatcher{
		config: config, methods: methodTable(config.Gate.Secret != ""), downloads: semaphore.NewWeighted(1),
	}
}

// open starts tracking a call whose headers have arrived. It runs before any interceptor, because an interceptor never
// sees a call whose request does not arrive.
func (d *Dispatcher) open(ctx context.Context, header metadata.MD, outbox *admit.Outbox) context.Context {
	ctx = d.config.Gate.BeginCall(ctx, peerIP(ctx), header["x-forwarded-for"], header["authorization"])
	admit.CallOf(ctx).Outbox = outbox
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

// intercept wraps every handler. Before the handler, it applies admission control. After the handler, it converts an
// error or a panic to a status, and records presence and metrics.
func (d *Dispatcher) intercept(ctx context.Context, name string, handle func() error) (err error) {
	// Health checks bypass the limits, so that a flood of calls cannot make the server look unhealthy.
	if name == grpc_health_v1.Health_Check_FullMethodName {
		return handle()
	}
	m, known := d.methods[name]
	if !known {
		return status.Errorf(codes.Unimplemented, "this server does not support the method %s", name)
	}
	call := admit.CallOf(ctx)
	began := time.Now()
	defer func() {
		failedLookup := isUnknownTokenOrID(err)
		d.config.Gate.EndCall(call, failedLookup)
		if !failedLookup && call.Player != nil && call.Game != "" {
			d.config.Presence.Touch(call.Player.ID, call.Game)
		}
		if p := recover(); p != nil {
			d.config.Log.Error("call panicked", "method", name, "panic", p, "stack", string(debug.Stack()))
			err = errInternal
		} else if err != nil {
			err = d.toStatus(ctx, name, err)
		}
		d.config.Metrics.ObserveCall(name, status.Code(err), time.Since(began))
		if d.config.Log.Enabled(ctx, slog.LevelDebug) {
			d.logCall(name, call, err, time.Since(began))
		}
	}()
	if err := d.config.Gate.Admit(ctx, call, m.rule); err != nil {
		return err
	}
	return handle()
}

func isUnknownTokenOrID(err error) bool {
	return errors.Is(err, players.ErrInvalidToken) ||
		errors.Is(err, games.ErrNotFound) || errors.Is(err, tournaments.ErrNotFound)
}

// logCall logs a finished call. It logs no text from the request, because a caller might put a token in any field.
func (d *Dispatcher) logCall(name string, call *admit.Call, err error, took time.Duration) {
	attrs := []any{"method", name, "code", status.Code(err).String(), "took", took, "from", call.From.String()}
	if call.Player != nil {
		attrs = append(attrs, "player", call.Player.ID)
	}
	if call.Game != "" {
		attrs = append(attrs, "game", call.Game)
	}
	for _, reason := range rpc.Trailer(status.Convert(err)).Get(rpc.ReasonTrailer) {
		attrs = append(attrs, "reason", reason)
	}
	d.config.Log.Debug("call", attrs...)
}

// interceptStream is like intercept, but also counts the stream against the caller's quotas while it is open.
func (d *Dispatcher) interceptStream(ctx context.Context, name string, handle func() error) error {
	return d.intercept(ctx, name, func() error {
		release, err := d.config.Gate.ReserveStream(ctx, admit.CallOf(ctx))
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
		err = &admit.Error{What: quota.What, Detail: quota.Detail, IsQuota: true, RetryAfter: time.Second}
	}
	if errors.Is(err, store.ErrDamaged) && !store.IsUnreadable(err) {
		d.config.DB.ReportDamage("", err)
	}
	if limit, ok := errors.AsType[*admit.Error](err); ok {
		call := admit.CallOf(ctx)
		d.config.Gate.LimitLogger.Record(limit, call.From, call.Player)
	}
	if s := rpc.StatusOf(err); s != nil {
		// This fails for a bridged call, which has no gRPC stream. toConnect sets the trailer for those calls.
		_ = grpc.SetTrailer(ctx, rpc.Trailer(s))
		return s.Err()
	}
	d.config.Log.Error("call failed", "method", name, "error", err)
	return errInternal
}
