// Package metrics exports a server's Prometheus metrics. No label value comes from caller input.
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

// Metrics holds the metrics of one server. A nil *Metrics records nothing.
type Metrics struct {
	handler    http.Handler
	calls      *prometheus.HistogramVec
	watchers   prometheus.Gauge
	commitTime prometheus.Histogram
	batchSize  prometheus.Histogram
}

// New returns the metrics for a server. It uses games to count the unfinished games on each scrape.
func New(games *store.Reader) *Metrics {
	seconds := prometheus.ExponentialBuckets(0.0001, 2.5, 13)
	m := &Metrics{
		calls: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "tictactoe_call_seconds", Help: "Duration of calls, by method and gRPC status code.",
			Buckets: seconds,
		}, []string{"method", "code"}),
		watchers: prometheus.NewGauge(prometheus.GaugeOpts{
			Name: "tictactoe_watchers", Help: "Open Watch, WatchTournament and Play streams.",
		}),
		commitTime: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "tictactoe_commit_seconds", Help: "Duration of database commits.", Buckets: seconds,
		}),
		batchSize: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "tictactoe_commit_writes", Help: "Number of writes in each commit.",
			Buckets: prometheus.ExponentialBuckets(1, 2, 11),
		}),
	}
	liveOpts := prometheus.GaugeOpts{Name: "tictactoe_live_games", Help: "Unfinished games in the database."}
	live := prometheus.NewGaugeFunc(liveOpts, func() float64 {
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

// Handler returns the HTTP handler that serves the metrics.
func (m *Metrics) Handler() http.Handler {
	if m == nil {
		return http.NotFoundHandler()
	}
	return m.handler
}

// ObserveCall records a finished call.
func (m *Metrics) ObserveCall(fullMethod string, code codes.Code, took time.Duration) {
	if m != nil {
		m.calls.WithLabelValues(path.Base(fullMethod), code.String()).Observe(took.Seconds())
	}
}

// AddWatchers adds n, which can be negative, to the number of open streams.
func (m *Metrics) AddWatchers(n float64) {
	if m != nil {
		m.watchers.Add(n)
	}
}

// WrapCommitter wraps c so that the duration and batch size of each commit are recorded.
func (m *Metrics) WrapCommitter(c store.Committer) store.Committer {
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
