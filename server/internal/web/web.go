// Package web serves the page, and bridges Connect, gRPC-Web and gRPC over
// net/http to the same service and gate that the gRPC port has.
package web

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/rs/cors"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
)

// Handler returns everything that the HTTP port serves. Pages from other
// origins than those given are refused.
func Handler(service *rpc.Service, gate *rpc.Gate, origins []string, healthy func() bool) (http.Handler, error) {
	api, err := guardOrigins(newBridge(service, gate), origins)
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("/"+pb.TicTacToe_ServiceDesc.ServiceName+"/{method}", api)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if healthy() {
			fmt.Fprintln(w, "SERVING")
		} else {
			http.Error(w, "NOT_SERVING", http.StatusServiceUnavailable)
		}
	})
	mux.Handle("/", newPage())
	return mux, nil
}

func guardOrigins(next http.Handler, origins []string) (http.Handler, error) {
	guard, allowed := http.NewCrossOriginProtection(), map[string]bool{}
	for _, origin := range origins {
		origin = strings.ToLower(strings.TrimSuffix(origin, "/"))
		if guard.AddTrustedOrigin(origin) != nil {
			return nil, fmt.Errorf("the origin %q must look like https://games.example", origin)
		}
		allowed[origin] = true
	}
	guard.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusForbidden)
		fmt.Fprintln(w, `{"code":"permission_denied","message":"this server takes no calls from pages at this origin: see its --allow-origin and --public-url"}`)
	}))
	return cors.New(cors.Options{
		AllowOriginFunc: func(origin string) bool { return allowed[origin] },
		AllowedMethods:  []string{http.MethodPost},
		AllowedHeaders:  []string{"*"},
		ExposedHeaders:  []string{rpc.ReasonTrailer, "Grpc-Status", "Grpc-Message", "Grpc-Status-Details-Bin"},
		MaxAge:          7200,
	}).Handler(guard.Handler(next)), nil
}
