package rpc

import (
	"context"
	"log/slog"
	"runtime/debug"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/players"
)

// A tokenRule says what a method makes of a token.
type tokenRule int

const (
	tokenIgnored  tokenRule = iota
	tokenOptional           // but valid if sent
	tokenRequired
)

var tokenRules = map[string]tokenRule{
	pb.TicTacToe_CreateGame_FullMethodName: tokenRequired,
	pb.TicTacToe_JoinGame_FullMethodName:   tokenRequired,
	pb.TicTacToe_Move_FullMethodName:       tokenRequired,
	pb.TicTacToe_Resign_FullMethodName:     tokenRequired,
	pb.TicTacToe_FindMatch_FullMethodName:  tokenRequired,
	pb.TicTacToe_Rematch_FullMethodName:    tokenRequired,
	pb.TicTacToe_GetStatus_FullMethodName:  tokenOptional,
	pb.TicTacToe_Watch_FullMethodName:      tokenOptional,
	pb.TicTacToe_ListGames_FullMethodName:  tokenOptional,
}

var errInternal = status.Error(codes.Internal, "the server failed; its log says why")

// A Gate is what every call passes through. On the way in it learns who calls,
// and on the way out it turns an error or a panic into a status.
type Gate struct {
	Players *players.Registry
	Log     *slog.Logger
}

// Unary is a grpc.UnaryServerInterceptor.
func (g *Gate) Unary(ctx context.Context, req any, info *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (resp any, err error) {
	err = g.pass(ctx, info.FullMethod, func(ctx context.Context) (err error) {
		resp, err = handle(ctx, req)
		return err
	})
	return resp, err
}

// Stream is a grpc.StreamServerInterceptor.
func (g *Gate) Stream(srv any, stream grpc.ServerStream, info *grpc.StreamServerInfo, handle grpc.StreamHandler) error {
	return g.pass(stream.Context(), info.FullMethod, func(context.Context) error { return handle(srv, stream) })
}

func (g *Gate) pass(ctx context.Context, method string, handle func(context.Context) error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			g.Log.Error("a call panicked", "method", method, "panic", p, "stack", string(debug.Stack()))
			err = errInternal
		} else if err != nil {
			err = g.translate(ctx, method, err)
		}
	}()
	me, err := g.authenticate(ctx, tokenRules[method])
	if err != nil {
		return err
	}
	return handle(context.WithValue(ctx, callerKey{}, me))
}

func (g *Gate) translate(ctx context.Context, method string, err error) error {
	if s := explain(err); s != nil {
		_ = grpc.SetTrailer(ctx, Trailer(s)) // A bridge, which has no gRPC stream, does this itself.
		return s.Err()
	}
	g.Log.Error("a call failed", "method", method, "error", err)
	return errInternal
}

func (g *Gate) authenticate(ctx context.Context, rule tokenRule) (*match.Player, error) {
	values := metadata.ValueFromIncomingContext(ctx, "authorization")
	if rule == tokenIgnored || rule == tokenOptional && len(values) == 0 {
		return nil, nil
	}
	if len(values) != 1 {
		return nil, players.ErrInvalidToken
	}
	scheme, token, _ := strings.Cut(values[0], " ")
	if !strings.EqualFold(scheme, "bearer") {
		return nil, players.ErrInvalidToken
	}
	return g.Players.Authenticate(ctx, strings.TrimSpace(token))
}

type callerKey struct{}

// caller returns who makes a unary call, or nil if they sent no token.
func caller(ctx context.Context) *match.Player {
	p, _ := ctx.Value(callerKey{}).(*match.Player)
	return p
}
