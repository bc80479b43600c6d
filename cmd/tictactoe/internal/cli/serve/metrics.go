package serve

import (
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"time"
)

// serveMetrics serves Prometheus metrics and pprof profiles on addr until stop is called.
func serveMetrics(addr string, metrics http.Handler) (stop func(), err error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --metrics", err)
	}

	// pprof.Cmdline is omitted, because the command line can contain a password.
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", metrics)
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	s := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = s.Serve(listener) }() // Serve returns only when stop is called.
	return func() { _ = s.Close() }, nil
}
