package server_test

import (
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/health/grpc_health_v1"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

func TestHealth(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for _, service := range []string{"", "tictactoe.v1.TicTacToe", "tictactoe.v1.Tournaments"} {
			req := &grpc_health_v1.HealthCheckRequest{Service: service}
			resp := must.Do(grpc_health_v1.NewHealthClient(f.conn).Check(f.Context(), req))(f)
			if resp.GetStatus() != grpc_health_v1.HealthCheckResponse_SERVING {
				f.Errorf("service %q: got %v, want SERVING", service, resp)
			}
		}
	})
}

func TestInstallationIDIsStableAndUnique(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		idOf := func(f *fixture) string {
			return must.Do(f.GetServerInfo(f.Context(), &pb.GetServerInfoRequest{}))(f).GetInstallationId()
		}
		ids := []string{idOf(f), idOf(f)}
		f.restart()
		ids = slices.Compact(append(ids, idOf(f), idOf(newFixture(f.TB, server.Config{}))))
		if len(ids) != 2 || ids[0] == "" {
			f.Errorf("got ids %q, want one for each of the two installations", ids)
		}
	})
}

func TestInvalidConfigErrorNamesTheSetting(t *testing.T) {
	for want, config := range map[string]server.Config{
		"public URL": {PublicURL: "games.example"},
		"origin":     {AllowOrigins: []string{"*"}},
	} {
		config.Listen, config.HTTP, config.DB = "127.0.0.1:0", "127.0.0.1:0", t.TempDir()+"/test.db"
		if _, err := server.New(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that mentions the %s", err, want)
		}
	}
}
