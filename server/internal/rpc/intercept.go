package rpc

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"runtime/debug"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"

	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/director"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

var errInternal = status.Error(codes.Internal, "the server failed; its log says why")

// open begins a call whose headers have arrived. It comes before any interceptor,
// which would never see a call whose request does not follow.
func (s *Service) open(ctx context.Context, header metadata.MD, outbox *admit.Outbox) context.Context {
	ctx = s.config.Gate.BeginVisit(ctx, peerIP(ctx), header["x-forwarded-for"], header["authorization"])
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
func (s *Service) intercept(ctx context.Context, name string, handle func() error) (err error) {
	m, known := s.methods[name]
	if !known {
		return status.Errorf(codes.Unimplemented, "this server has no rules for %s", name)
	} else if m.unlimited {
		return handle()
	}
	visit := admit.VisitOf(ctx)
	began := time.Now()
	defer func() {
		mistake := errors.Is(err, players.ErrInvalidToken) || errors.Is(err, referee.ErrGameNotFound) || errors.Is(err, director.ErrNotFound)
		s.config.Gate.EndVisit(visit, mistake)
		if !mistake && visit.Player != nil && visit.Game != "" {
			s.config.Presence.Touch(visit.Player.ID, visit.Game)
		}
		if p := recover(); p != nil {
			s.config.Log.Error("a call panicked", "method", name, "panic", p, "stack", string(debug.Stack()))
			err = errInternal
		} else if err != nil {
			err = s.refuse(ctx, name, err)
		}
		s.config.Metrics.Called(name, status.Code(err), time.Since(began))
		if s.config.Log.Enabled(ctx, slog.LevelDebug) {
			s.logCall(name, visit, err, time.Since(began))
		}
	}()
	if err := s.config.Gate.Admit(ctx, visit, m.rule); err != nil {
		return err
	}
	return handle()
}

// logCall logs nothing that the caller wrote, as they may have put a token anywhere.
func (s *Service) logCall(name string, visit *admit.Visit, err error, took time.Duration) {
	attrs := []any{"method", name, "code", status.Code(err).String(), "took", took, "from", visit.From.String()}
	if visit.Player != nil {
		attrs = append(attrs, "player", visit.Player.ID)
	}
	if visit.Game != "" {
		attrs = append(attrs, "game", visit.Game)
	}
	for _, reason := range trailer(status.Convert(err)).Get(ReasonTrailer) {
		attrs = append(attrs, "reason", reason)
	}
	s.config.Log.Debug("call", attrs...)
}

// interceptStream is intercept for a stream, which counts against its caller while it is open.
func (s *Service) interceptStream(ctx context.Context, name string, handle func() error) error {
	return s.intercept(ctx, name, func() error {
		release, err := s.config.Gate.ReserveStream(ctx, admit.VisitOf(ctx))
		if err != nil {
			return err
		}
		defer release()
		return handle()
	})
}

func (s *Service) refuse(ctx context.Context, name string, err error) error {
	if cause := context.Cause(ctx); errors.Is(cause, players.ErrInvalidToken) {
		err = cause
	}
	if quota, ok := errors.AsType[*director.QuotaError](err); ok {
		err = &admit.Error{What: quota.What, Quota: true, RetryAfter: time.Second}
	}
	if errors.Is(err, store.ErrDamaged) && !referee.IsUnreadable(err) {
		s.config.Reader.ReportDamage("", err)
	}
	if limit, ok := errors.AsType[*admit.Error](err); ok {
		visit := admit.VisitOf(ctx)
		s.config.Gate.Notices.Note(limit, visit.From, visit.Player)
	}
	if refusal := explain(err); refusal != nil {
		_ = grpc.SetTrailer(ctx, trailer(refusal)) // A bridge, which has no gRPC stream, does this itself.
		return refusal.Err()
	}
	s.config.Log.Error("a call failed", "method", name, "error", err)
	return errInternal
}
