// Package metrics counts a server's work for Prometheus. No label comes from a
// caller.
package metrics

import (
	"context"
	"math"
	"net/http"
	"path"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc/codes"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Metrics are the instruments of one server. A nil *Metrics counts nothing.
type Metrics struct {
	handler    http.Handler
	calls      *prometheus.HistogramVec
	watchers   prometheus.Gauge
	commitTime prometheus.Histogram
	batchSize  prometheus.Histogram
}

// New returns the instruments of a server with a store.
func New(games *store.Reader) *Metrics {
	seconds := prometheus.ExponentialBuckets(0.0001, 2.5, 13)
	m := &Metrics{
		calls: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "tictactoe_call_seconds", Help: "Duration of calls, by method and gRPC status code.", Buckets: seconds,
		}, []string{"method", "code"}),
		watchers: prometheus.NewGauge(prometheus.GaugeOpts{Name: "tictactoe_watchers", Help: "Open Watch, WatchTournament and Play streams."}),
		commitTime: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "tictactoe_commit_seconds", Help: "Duration of database commits.", Buckets: seconds,
		}),
		batchSize: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "tictactoe_commit_writes", Help: "Number of writes in each commit.", Buckets: prometheus.ExponentialBuckets(1, 2, 11),
		}),
	}
	live := prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "tictactoe_live_games", Help: "Unfinished games in the database."}, func() float64 {
		n, err := games.CountUnfinished(context.Background())
		if err != nil {
			return math.NaN()
		}
		return float64(n)
	})
	registry := prometheus.NewRegistry()
	registry.MustRegister(m.calls, m.watchers, m.commitTime, m.batchSize, live,
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	m.handler = promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
	return m
}

// Handler returns what serves the figures.
func (m *Metrics) Handler() http.Handler {
	if m == nil {
		return http.NotFoundHandler()
	}
	return m.handler
}

// Called counts a call that has ended.
func (m *Metrics) Called(fullMethod string, code codes.Code, took time.Duration) {
	if m != nil {
		m.calls.WithLabelValues(path.Base(fullMethod), code.String()).Observe(took.Seconds())
	}
}

// AddWatchers counts streams that open or close.
func (m *Metrics) AddWatchers(n float64) {
	if m != nil {
		m.watchers.Add(n)
	}
}

// Time returns a committer that counts the commits of c.
func (m *Metrics) Time(c store.Committer) store.Committer {
	if m == nil {
		return c
	}
	return timed{c, m}
}

type timed struct {
	store.Committer
	metrics *Metrics
}

func (t timed) Commit(writes []store.Write, tolerance time.Duration) ([]bool, error) {
	t.metrics.batchSize.Observe(float64(len(writes)))
	defer prometheus.NewTimer(t.metrics.commitTime).ObserveDuration()
	return t.Committer.Commit(writes, tolerance)
}
