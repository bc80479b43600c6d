package transport

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/rs/cors"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
	"github.com/tictactoe/tictactoe/server/internal/web"
)

// routes returns the handler for the HTTP port.
func (d *Dispatcher) routes(origins []string) (http.Handler, error) {
	guard, err := originGuard(origins)
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	for name, m := range d.methods {
		if m.bridge != nil {
			mux.Handle(name, guard(prepareCall(d.asCall(m.bridge(d, name)))))
		}
	}
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if d.config.Health.Serving() {
			fmt.Fprintln(w, "SERVING")
		} else {
			http.Error(w, "NOT_SERVING", http.StatusServiceUnavailable)
		}
	})
	mux.Handle("/", web.NewPage(d.serverKind(), d.download))
	return mux, nil
}

func (d *Dispatcher) serverKind() web.ServerKind {
	switch {
	case d.config.IsLocalRun:
		return web.LocalRun
	case d.config.Gate.SignupCode != "":
		return web.Private
	default:
		return web.Public
	}
}

// prepareCall applies the adjustments that only calls over HTTP need.
func prepareCall(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// curl -d sends this content type by default, whatever the body contains.
		if r.Header.Get("Content-Type") == "application/x-www-form-urlencoded" {
			r.Header.Set("Content-Type", "application/json")
		}
		w.Header().Set("X-Accel-Buffering", "no") // Otherwise nginx would buffer streaming replies.
		if r.URL.Path == pb.TicTacToe_Play_FullMethodName && r.ProtoMajor > 1 {
			// The request body carries a bot's moves for as long as the bot runs, so remove the read deadline. This
			// cannot fail with HTTP/2.
			_ = http.NewResponseController(w).SetReadDeadline(time.Time{})
		} else { // Without this limit, the whole body of an oversized request would be read.
			r.Body = http.MaxBytesReader(w, r.Body, 2*admit.MaxRequestSize)
		}
		next.ServeHTTP(w, r)
	})
}

// originGuard returns middleware that adds CORS headers for the given origins, and rejects all other cross-origin calls
// from browsers.
func originGuard(origins []string) (func(http.Handler) http.Handler, error) {
	guard := http.NewCrossOriginProtection()
	allowed := map[string]bool{}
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
		fmt.Fprintln(w, `{"code":"permission_denied",`+
			`"message":"this server does not accept calls from web pages at this origin; `+
			`see its --allow-origin and --public-url flags"}`)
	}))
	corsPolicy := cors.New(cors.Options{
		AllowOriginFunc: func(origin string) bool { return allowed[origin] },
		AllowedMethods:  []string{http.MethodPost},
		AllowedHeaders:  []string{"*"},
		ExposedHeaders:  []string{rpc.ReasonTrailer, "Grpc-Status", "Grpc-Message", "Grpc-Status-Details-Bin"},
		MaxAge:          7200,
	})
	return func(next http.Handler) http.Handler { return corsPolicy.Handler(guard.Handler(next)) }, nil
}
