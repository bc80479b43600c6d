package rpc

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/tap"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

func TestAFaultFailsOneCallAndIsLogged(t *testing.T) {
	for _, handler := range []grpc.UnaryHandler{
		func(context.Context, any) (any, error) { panic("the secret cause") },
		func(context.Context, any) (any, error) { return nil, errors.New("the secret cause") },
	} {
		var log bytes.Buffer
		gate := &Gate{Log: slog.New(slog.NewTextHandler(&log, nil))}
		ctx, _ := gate.Open(t.Context(), &tap.Info{})
		_, err := gate.Unary(ctx, nil, &grpc.UnaryServerInfo{FullMethod: pb.TicTacToe_GetStatus_FullMethodName}, handler)
		if status.Code(err) != codes.Internal || strings.Contains(err.Error(), "secret") || !strings.Contains(log.String(), "secret") {
			t.Errorf("the caller got %v, and the log %q", err, &log)
		}
	}
}
