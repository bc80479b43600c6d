package rpc

import (
	"bytes"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/admit"
)

func TestAFaultFailsOneCallAndIsLogged(t *testing.T) {
	for _, handler := range []func() error{
		func() error { panic("the secret cause") },
		func() error { return errors.New("the secret cause") },
	} {
		var log bytes.Buffer
		s := NewService(Config{Gate: &admit.Gate{}, Log: slog.New(slog.NewTextHandler(&log, nil))})
		err := s.intercept(s.open(t.Context(), nil, nil), pb.TicTacToe_GetStatus_FullMethodName, handler)
		if status.Code(err) != codes.Internal || strings.Contains(err.Error(), "secret") || !strings.Contains(log.String(), "secret") {
			t.Errorf("the caller got %v, and the log %q", err, &log)
		}
	}
}

func TestAMethodThatIsNotInTheTableIsRefused(t *testing.T) {
	s := NewService(Config{Gate: &admit.Gate{}})
	err := s.intercept(s.open(t.Context(), nil, nil), "/tictactoe.v1.TicTacToe/Forgotten", func() error {
		t.Error("its handler ran")
		return nil
	})
	if status.Code(err) != codes.Unimplemented {
		t.Errorf("got %v", err)
	}
}

func TestTheTableHasEveryMethodAndNoOther(t *testing.T) {
	table := methodTable(true)
	server := NewServer(NewService(Config{Gate: admit.NewGate(admit.Config{Secret: "s"})}), NewHealth(), nil)
	defer server.Stop(t.Context())
	for service, info := range server.grpc.GetServiceInfo() {
		for _, served := range info.Methods {
			name := "/" + service + "/" + served.Name
			m, listed := table[name]
			if !listed || (m.bridge != nil) != strings.HasPrefix(service, "tictactoe.") {
				t.Errorf("%s is missing from the table, or has the wrong bridge", name)
			}
			delete(table, name)
		}
	}
	for name := range table {
		t.Errorf("%s is in the table, but not served", name)
	}
}
