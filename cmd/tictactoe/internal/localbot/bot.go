package localbot

import (
	"context"
	"fmt"
	"io"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/bridge"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

// Options apply to every bot of a command.
type Options struct {
	// MoveTime is the maximum thinking time for each move, or zero for the default.
	MoveTime time.Duration

	trace    bool
	traceOut io.Writer
}

// AddFlags adds --move-time and --trace.
func AddFlags(cmd *cobra.Command, streams stdio.Streams) *Options {
	o := &Options{traceOut: streams.Err}
	flags.AddDuration(cmd, &o.MoveTime, "move-time",
		"how long the engine is asked to think per move (default for a program: 5s, unless there is a clock)")
	cmd.Flags().BoolVar(&o.trace, "trace", false, "print every line that is sent to or received from a program")
	return o
}

// A Bot is an engine or the built-in computer, configured and ready to play.
type Bot struct {
	// Bridge is nil for the built-in computer.
	Bridge *bridge.Bridge

	computer client.Chooser
	report   func(gameID, line string)
}

// New returns a bot. It completes the bridge's config from the spec and the options.
func New(spec Spec, options Options, config bridge.Config) Bot {
	if !spec.IsEngine() {
		return Bot{computer: bridge.Computer(spec.Level, options.MoveTime), report: config.Report}
	}
	config.MoveTime = options.MoveTime
	config.Program.Command = append([]string{spec.path}, spec.Command[1:]...)
	// An engine expects to run in its own directory, where its data files are. But arguments can be relative paths, so
	// a command with arguments runs in the user's working directory.
	if len(spec.Command) == 1 {
		config.Program.Dir = spec.dir
	}
	if options.trace {
		config.Program.Trace = func(direction, line string) {
			fmt.Fprintln(options.traceOut, direction, words.Sanitize(line))
		}
	}
	return Bot{Bridge: bridge.New(config), report: config.Report}
}

// WarmUp starts an engine's processes before any clock runs. It fails if the engine does not support the rules.
func (b Bot) WarmUp(ctx context.Context, processes int, rules client.Rules) error {
	if b.Bridge == nil {
		return nil
	}
	return b.Bridge.WarmUp(ctx, processes, rules)
}

// PlayArguments returns the arguments for a call of c.Play that runs until ctx ends.
func (b Bot) PlayArguments(ctx context.Context, c *client.Client) (client.Chooser, client.PlayOptions) {
	options := client.PlayOptions{
		OnOutcome: func(client.Seat) {},
		OnRefusal: func(refusal client.Refusal) {
			if !play.IsIllegalMove(refusal.Err) { // The bridge has already reported an illegal move.
				b.report(refusal.GameID, "a move was rejected: "+refusal.Err.Error())
			}
		},
	}
	if b.Bridge == nil {
		return b.computer, options
	}
	options.OnOutcome = func(seat client.Seat) { b.Bridge.End(seat.Game.ID) }
	return b.Bridge.Chooser(ctx, c), options
}

// StopOnHangup returns a context that is also canceled when the terminal closes (SIGHUP), so that no engine is left
// running.
func StopOnHangup(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}
