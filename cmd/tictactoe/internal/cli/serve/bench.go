package serve

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/internal/load"
	"github.com/tictactoe/tictactoe/internal/match"
)

const (
	maxBenchConnections = 50_000
	maxBenchSeconds     = 3600
	// A benchmark with more than manyConnections connections might exceed a server's default limits.
	manyConnections = 1000
)

type benchOptions struct {
	load.Config
	remote  *remote.Remote
	streams stdio.Streams
	seconds float64
	json    bool
}

func benchCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure how many moves per second a server can handle",
		Long: `Measure how many moves per second a server can handle.
The players and games that the benchmark creates remain in the server's database.`,
		Args: flags.ExactArgs(0),
	}
	o := &benchOptions{remote: remote.AddServerFlags(cmd, streams), streams: streams}
	cmd.Flags().IntVar(&o.Matches, "matches", 64, "play `N` games at once")
	cmd.Flags().IntVar(&o.Size, "size", 3, "use an `N` by N board")
	cmd.Flags().IntVar(&o.Spectators, "spectators", 0, "add `N` spectators to each game")
	cmd.Flags().Float64Var(&o.seconds, "seconds", 10, "run the benchmark for `N` seconds")
	cmd.Flags().BoolVar(&o.json, "json", false, "print the result as JSON")
	cmd.RunE = o.remote.RunE(func(ctx context.Context, _ []string) error {
		if err := o.validate(); err != nil {
			return err
		}
		if err := o.prepareDialing(ctx); err != nil {
			return err
		}
		result, err := o.measure(ctx)
		if err != nil {
			return o.explain(err)
		}
		return o.print(result)
	})
	return cmd
}

// connections returns the number of connections that the benchmark needs. It is a float, so that very large flag
// values cannot overflow it.
func (o *benchOptions) connections() float64 { return float64(o.Matches) * (2 + float64(o.Spectators)) }

func (o *benchOptions) validate() error {
	switch {
	case o.Size < 3 || o.Size > match.MaxServerSize:
		return usage.Errorf("--size must be 3 to %d, so that games can end in a draw", match.MaxServerSize)
	case o.Matches < 1 || o.Spectators < 0 || o.connections() > maxBenchConnections:
		return usage.Errorf("--matches must be 1 or more and --spectators 0 or more, "+
			"with at most %d connections in total", maxBenchConnections)
	case o.seconds <= 0 || o.seconds > maxBenchSeconds || math.IsNaN(o.seconds):
		return usage.Errorf("--seconds must be greater than 0 and at most %d", maxBenchSeconds)
	default:
		return nil
	}
}

// prepareDialing finds the server and sets the load generator's Dial function. It first contacts the server through
// the SDK, whose errors, unlike those of a bare gRPC connection, explain why a server cannot be reached.
func (o *benchOptions) prepareDialing(ctx context.Context) error {
	ctx, cancel := remote.WithTimeout(ctx)
	defer cancel()
	dialer := o.remote.Dialer
	if err := dialer.FetchInfo(ctx); err != nil {
		return err
	}
	if err := dialer.Route.RequireGRPC(); err != nil {
		return err
	}
	security := insecure.NewCredentials()
	if config, _ := dialer.Route.TLS.Config(); config != nil { // FetchInfo has already reported any error.
		security = credentials.NewTLS(config)
	}
	o.SignupCode = dialer.SignupCode
	o.Dial = func(int) (*grpc.ClientConn, error) {
		return grpc.NewClient(
			dialer.Route.Address, grpc.WithTransportCredentials(security), grpc.WithDisableServiceConfig())
	}
	return nil
}

func (o *benchOptions) measure(ctx context.Context) (load.Result, error) {
	duration := time.Duration(o.seconds * float64(time.Second))
	ctx, cancel := context.WithTimeout(ctx, duration+2*dial.Timeout) // In case the server stops responding.
	defer cancel()
	l, err := load.New(ctx, o.Config)
	if err != nil {
		return load.Result{}, err
	}
	defer l.Close(ctx)

	stopProgress := showProgress(o.streams.NewProgress(), l, duration)
	defer stopProgress()
	return l.Run(ctx, duration)
}

// showProgress updates the progress bar for a run of the given duration until stop is called.
func showProgress(bar *stdio.Progress, l *load.Load, duration time.Duration) (stop func()) {
	start := time.Now()
	update := func() {
		bar.Update(float64(time.Since(start))/float64(duration), fmt.Sprintf("%d moves", l.MoveCount()))
	}
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-time.After(100 * time.Millisecond):
				update()
			case <-done:
				return
			}
		}
	}()
	return func() {
		done <- struct{}{}
		update()
		bar.End()
	}
}

// explain adds advice to a benchmark error if the server's limits might have caused it.
func (o *benchOptions) explain(err error) error {
	code := status.Code(err)
	tooManyConnections := code == codes.Unavailable && o.connections() > manyConnections
	if code == codes.ResourceExhausted || tooManyConnections {
		return fmt.Errorf("%w\nFor a load this large, start the server with --no-limits", err)
	}
	return err
}

func (o *benchOptions) print(result load.Result) error {
	if result.RateLimited > 0 {
		fmt.Fprintf(o.streams.Err, "The server rate-limited %d calls, so this result reflects its rate limits. "+
			"To measure its capacity, start it with --no-limits.\n", result.RateLimited)
	}
	out := o.streams.Out
	if o.json {
		return json.NewEncoder(out).Encode(result)
	}
	fmt.Fprintf(out, "%.0f moves per second (%d in %.1f s)\n", result.MovesPerSecond, result.Moves, result.Seconds)
	fmt.Fprintf(out, "Latency from a move to the opponent: p50 %.2f ms, p99 %.2f ms\n", result.P50, result.P99)
	return nil
}
