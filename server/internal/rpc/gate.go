package rpc

import (
	"context"
	"log/slog"
	"runtime/debug"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/limit"
	"github.com/tictactoe/tictactoe/server/internal/metrics"
	"github.com/tictactoe/tictactoe/server/internal/players"
)

var errInternal = status.Error(codes.Internal, "the server failed; its log says why")

// A Gate is what every call passes through. On the way in it learns who calls
// and holds them to the limits, and on the way out it turns an error or a panic
// into a status.
type Gate struct {
	Players *players.Registry
	Limits  limit.Limits
	Proxies limit.Proxies
	Metrics *metrics.Metrics
	Log     *slog.Logger
}

// Unary is a grpc.UnaryServerInterceptor.
func (g *Gate) Unary(ctx context.Context, req any, info *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (resp any, err error) {
	visitOf(ctx).heard()
	if info.FullMethod == grpc_health_v1.Health_Check_FullMethodName { // A flood must not make a server look ill.
		return handle(ctx, req)
	}
	err = g.pass(ctx, info.FullMethod, func() (err error) {
		resp, err = handle(ctx, req)
		return err
	})
	return resp, err
}

// Stream is a grpc.StreamServerInterceptor.
func (g *Gate) Stream(srv any, stream grpc.ServerStream, info *grpc.StreamServerInfo, handle grpc.StreamHandler) error {
	v := visitOf(stream.Context())
	defer v.heard() // A call that is refused is not silent.
	return g.pass(stream.Context(), info.FullMethod, func() error {
		byAddress := g.Limits.AnonymousStreams
		if v.player != nil {
			if err := g.Limits.PlayerStreams.Take(v.player.ID); err != nil {
				return err
			}
			defer g.Limits.PlayerStreams.Return(v.player.ID)
			byAddress = g.Limits.SignedInStreams
		}
		if err := byAddress.Take(v.from); err != nil {
			return err
		}
		defer byAddress.Return(v.from)

		if info.FullMethod == pb.TicTacToe_Watch_FullMethodName { // which says itself when it has heard
			g.Metrics.AddWatchers(1)
			defer g.Metrics.AddWatchers(-1)
		} else {
			v.heard()
		}
		return handle(srv, stream)
	})
}

func (g *Gate) pass(ctx context.Context, method string, handle func() error) (err error) {
	v, began := visitOf(ctx), time.Now()
	defer func() {
		if p := recover(); p != nil {
			g.Log.Error("a call panicked", "method", method, "panic", p, "stack", string(debug.Stack()))
			err = errInternal
		} else if err != nil {
			err = g.refuse(ctx, method, err)
		}
		g.Metrics.Called(method, status.Code(err), time.Since(began))
		if g.Log.Enabled(ctx, slog.LevelDebug) {
			g.Log.Debug("call", "method", method, "code", status.Code(err).String(), "took", time.Since(began), "from", v.from.String())
		}
	}()
	if err := g.admit(ctx, v, tokenRules[method]); err != nil {
		return err
	}
	return handle()
}

func (g *Gate) refuse(ctx context.Context, method string, err error) error {
	if isFailedGuess(err) {
		_ = g.Limits.Guesses.Take(visitOf(ctx).from) // It counts against the next.
	}
	if s := explain(err); s != nil {
		_ = grpc.SetTrailer(ctx, Trailer(s)) // A bridge, which has no gRPC stream, does this itself.
		return s.Err()
	}
	g.Log.Error("a call failed", "method", method, "error", err)
	return errInternal
}
