package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/internal/load"
	"github.com/tictactoe/tictactoe/internal/match"
)

const maxConnections = 50_000

func benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure how many moves a second a server can take",
		Long:  "Measure how many moves a second a server can take.\nThe players and games that this makes stay in the server's store.",
		Args:  takes(0),
	}
	r := addServerFlags(cmd)
	flags := cmd.Flags()
	var config load.Config
	flags.IntVar(&config.Matches, "matches", 64, "play `N` matches at once")
	flags.IntVar(&config.Size, "size", 3, "the board is `N` by N")
	flags.IntVar(&config.Spectators, "spectators", 0, "`N` spectators watch each match")
	seconds := flags.Float64("seconds", 10, "how long to play")
	asJSON := flags.Bool("json", false, "print the result as JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case config.Size < 3 || config.Size > match.MaxServerSize:
			return misuse("--size must be 3 to %d, so that a game can be drawn", match.MaxServerSize)
		case config.Matches < 1 || config.Spectators < 0 || float64(config.Matches)*(2+float64(config.Spectators)) > maxConnections:
			return misuse("--matches must be 1 or more and --spectators 0 or more, with at most %d connections in all", maxConnections)
		case !(*seconds > 0 && *seconds <= 3600):
			return misuse("--seconds must be above 0 and at most 3600")
		}
		result, err := r.bench(cmd.Context(), config, time.Duration(*seconds*float64(time.Second)))
		if code := status.Code(err); code == codes.ResourceExhausted || code == codes.Unavailable && config.Matches*(2+config.Spectators) > 1000 {
			return fmt.Errorf("%w\nA load this large needs a server run with --no-limits", err)
		} else if err != nil {
			return err
		}
		if result.RateLimited > 0 {
			fmt.Fprintf(os.Stderr, "The server rate-limited %d calls, so this measures its limits. Serve with --no-limits to measure it.\n", result.RateLimited)
		}
		if *asJSON {
			return json.NewEncoder(os.Stdout).Encode(result)
		}
		fmt.Printf("%.0f moves a second (%d in %.1f s)\nFrom a move to the opponent: p50 %.2f ms, p99 %.2f ms\n",
			result.MovesPerSecond, result.Moves, result.Seconds, result.P50, result.P99)
		return nil
	}
	return cmd
}

func (r *serverFlags) bench(ctx context.Context, config load.Config, d time.Duration) (load.Result, error) {
	// The SDK is better at saying why a server cannot be reached.
	err := r.AsAnyone(func(c *client.Client) error {
		_, err := c.ServerInfo(ctx)
		return err
	})
	if err != nil {
		return load.Result{}, err
	}
	security := insecure.NewCredentials()
	if secure, _ := r.TLS.Config(); secure != nil {
		security = credentials.NewTLS(secure)
	}
	config.SignupCode = r.SignupCode
	config.Dial = func(int) (*grpc.ClientConn, error) {
		return grpc.NewClient(r.Server, grpc.WithTransportCredentials(security), grpc.WithDisableServiceConfig())
	}
	ctx, cancel := context.WithTimeout(ctx, d+2*remote.Timeout) // The server may stop answering.
	defer cancel()
	l, err := load.New(ctx, config)
	if err != nil {
		return load.Result{}, err
	}
	defer l.Close(ctx)

	stopShowing := showProgress(l, d)
	defer stopShowing()
	return l.Run(ctx, d)
}

// showProgress draws a bar for a run of some length, until stop is called.
func showProgress(l *load.Load, length time.Duration) (stop func()) {
	bar := newProgress()
	began := time.Now()
	show := func() { bar.show(float64(time.Since(began))/float64(length), fmt.Sprintf("%d moves", l.Moves())) }
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-time.After(100 * time.Millisecond):
				show()
			case <-done:
				return
			}
		}
	}()
	return func() {
		done <- struct{}{}
		show()
		bar.end()
	}
}
