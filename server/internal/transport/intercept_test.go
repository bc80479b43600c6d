package transport

import (
	"bytes"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
	"github.com/tictactoe/tictactoe/server/internal/tournaments"
)

func TestInternalErrorIsLoggedAndHiddenFromCaller(t *testing.T) {
	for _, handler := range []func() error{
		func() error { panic("the secret cause") },
		func() error { return errors.New("the secret cause") },
	} {
		var log bytes.Buffer
		d := NewDispatcher(Config{Gate: &admit.Gate{}, Log: slog.New(slog.NewTextHandler(&log, nil))})
		err := d.intercept(d.open(t.Context(), nil, nil), pb.TicTacToe_GetStatus_FullMethodName, handler)
		if status.Code(err) != codes.Internal || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v, want an Internal error that hides the cause", err)
		}
		if !strings.Contains(log.String(), "secret") {
			t.Errorf("got log %q, want it to contain the cause", &log)
		}
	}
}

func TestTournamentQuotaIsLoggedOnceWhateverItsNumbers(t *testing.T) {
	var log bytes.Buffer
	logger := slog.New(slog.NewTextHandler(&log, nil))
	gate := admit.NewGate(admit.Config{LimitLogger: admit.NewLimitLogger(logger)})
	d := NewDispatcher(Config{Gate: gate, Log: logger})
	for _, detail := range []string{"this tournament has 10", "this tournament has 20"} {
		err := d.intercept(d.open(t.Context(), nil, nil), pb.TicTacToe_GetStatus_FullMethodName, func() error {
			return &tournaments.QuotaError{What: "games", Detail: detail}
		})
		if want := "too many games: " + detail; !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if got := log.String(); strings.Count(got, "\n") != 1 || !strings.Contains(got, "games: this tournament has 10") {
		t.Errorf("got log %q, want one line, about the first call", got)
	}
}

func TestUnknownMethodIsRejected(t *testing.T) {
	d := NewDispatcher(Config{Gate: &admit.Gate{}})
	err := d.intercept(d.open(t.Context(), nil, nil), "/tictactoe.v1.TicTacToe/Forgotten", func() error {
		t.Error("the handler of an unknown method was called")
		return nil
	})
	if status.Code(err) != codes.Unimplemented {
		t.Errorf("got %v, want Unimplemented", err)
	}
}

// newIdleServer returns a server that registers every service, but in which only the health service works.
func newIdleServer() GRPCServer {
	gate := admit.NewGate(admit.Config{Secret: "s"})
	return NewGRPCServer(NewDispatcher(Config{Service: &rpc.Service{}, Gate: gate, Health: NewHealth()}), nil)
}

func TestMethodTableMatchesRegisteredMethods(t *testing.T) {
	table := methodTable(true)
	table[grpc_health_v1.Health_Check_FullMethodName] = method{}
	server := newIdleServer()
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
