// Package bot implements the commands that use the Gomocup protocol: 'bot' connects an engine to a server, and 'brain'
// runs the built-in computer as an engine.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/bridge"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/interrupt"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/localbot"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/match"
)

type options struct {
	streams    stdio.Streams
	remote     *remote.Remote
	rules      *flags.Rules
	spec       localbot.Spec
	botOptions *localbot.Options

	game, tournament, code string
	match                  bool
	concurrency            int
}

// Command returns the 'bot' command.
func Command(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bot [flags] -- PROGRAM [ARG...]",
		Short: "Connect a Gomocup engine or the computer to a server as a bot",
		Long: `Connect a Gomocup engine to a server as a bot. With --computer, the built-in computer plays instead.
In both cases, the bot runs on this machine.

With --game or --match, the bot plays one game. With --tournament, it plays until the tournament is over.
Otherwise, it signs in as the player that --name selects, and plays all of that player's games until you press Ctrl-C.

After Ctrl-C, the bot takes no new games, and exits when its current games are over. A second Ctrl-C stops it at once.`,
		Example: `  tictactoe bot --game INVITE -- ./pbrain-rapfi
  tictactoe bot --match --clock 1m+1s -- python3 engine.py
  tictactoe bot --tournament LINK --code CODE --computer medium`,
	}
	o := &options{
		streams:    streams,
		remote:     remote.AddPlayerFlags(cmd, streams),
		rules:      flags.AddRules(cmd),
		botOptions: localbot.AddFlags(cmd, streams),
	}
	o.rules.AddMoveTimeout(flags.PairedTimeoutHelp)
	cmd.Flags().Lookup("name").Usage =
		"the player to act as; each `NAME` is a separate player (default: named after the program or level)"
	cmd.Flags().SetInterspersed(false) // Any flags after the program are the program's.
	cmd.Flags().StringVar(&o.game, "game", "", "join and play the game at `INVITE`: an ID, HOST:PORT/ID or a link")
	cmd.Flags().BoolVar(&o.match, "match", false,
		"play a random opponent who wants the same rules (with a PROGRAM, the rules default to --gomoku)")
	cmd.Flags().StringVar(&o.tournament, "tournament", "", "join `TOURNAMENT` and play its games")
	flags.AddEntryCode(cmd, &o.code)
	flags.AddComputer(cmd, &o.spec.Level, "run the built-in computer at this level instead of a program")
	cmd.Flags().IntVar(&o.concurrency, "concurrency", runtime.NumCPU(),
		"compute moves for up to `N` games at once, each in a separate process")
	cmd.RunE = o.remote.RunE(func(ctx context.Context, args []string) error {
		o.spec.Command = args
		if err := o.validate(); err != nil {
			return err
		}
		if err := o.complete(); err != nil {
			return err
		}
		if err := o.botOptions.Configure([]string{o.remote.User.Name}, []*localbot.Spec{&o.spec}); err != nil {
			return err
		}
		ctx, stop := localbot.StopOnHangup(ctx)
		defer stop()
		accepting := interrupt.Graceful(ctx, func() {
			fmt.Fprintln(streams.Out, "Taking no new games. Press Ctrl-C again to stop at once.")
		})
		err := o.run(ctx, accepting)
		interrupted := accepting.Err() != nil && errors.Is(err, context.Canceled)
		if ctx.Err() != nil || interrupted {
			return nil
		}
		return err
	})
	return cmd
}

func (o *options) validate() error {
	if !o.match && o.rules.AnyGiven() {
		fmt.Fprintln(o.streams.Err, "The flags that set the rules are ignored without --match.")
	}
	switch {
	case o.spec.IsEngine() == (o.spec.Level != 0):
		return usage.Errorf("specify either a program after -- or --computer")
	case o.match && o.game != "":
		return usage.Errorf("use --game or --match, not both")
	case o.tournament != "" && (o.match || o.game != ""):
		return usage.Errorf("--tournament cannot be used with --game or --match")
	case o.tournament == "" && o.code != "":
		return usage.Errorf("--code requires --tournament")
	case o.concurrency < 1:
		return usage.Errorf("--concurrency must be 1 or more")
	default:
		return nil
	}
}

// complete fills in the player's name and the rules, whose defaults depend on the bot.
func (o *options) complete() error {
	user := o.remote.User
	if !o.spec.IsEngine() {
		user.Name = cmp.Or(user.Name, o.spec.Level.String()+" bot")
		return o.rules.Complete(match.MaxServerSize)
	}
	if err := o.spec.FindProgram(); err != nil {
		return err
	}
	user.Name = cmp.Or(user.Name, o.spec.ProgramName())
	o.rules.Gomoku = true
	o.rules.ExpandGomoku()
	if o.match && o.rules.Size < gomocup.WinLength {
		return usage.Errorf("a Gomocup engine plays five in a row, so it needs a --size of 5 or more")
	}
	if err := o.rules.Complete(match.MaxServerSize); err != nil || !o.match {
		return err
	}
	return bridge.Check(play.ToSDK(o.rules.Rules))
}

// run signs in and plays the games that the flags select. It takes new games until accepting is done.
func (o *options) run(ctx, accepting context.Context) (err error) {
	var id string
	if invitation := cmp.Or(o.game, o.tournament); invitation != "" {
		if id, err = o.remote.Locate(accepting, invitation); err != nil {
			return err
		}
	}
	session, err := o.remote.SignInOrSignUp(accepting)
	if err != nil {
		return err
	}
	if err := o.remote.Dialer.Route.RequireGRPC(); err != nil {
		return err
	}

	p := &player{
		Session: session, remote: o.remote, out: o.streams.Out, concurrency: o.concurrency, accepting: accepting,
	}
	config := bridge.Config{Pool: bridge.NewPool(o.concurrency), Mode: bridge.ManyGames, Report: p.printForGame}
	defer config.Pool.Close()
	if o.match || o.game != "" {
		config.Mode = bridge.OneGame
	}
	p.bot = localbot.New(o.remote.User.Name, o.spec, *o.botOptions, config)
	switch {
	case o.tournament != "":
		return p.playTournament(ctx, id, cmp.Or(o.code, dial.EntryCodeIn(o.tournament)))
	case o.game != "":
		return p.playInvitation(ctx, id)
	case o.match:
		return p.playMatch(ctx, play.ToSDK(o.rules.Rules))
	default:
		return p.playEveryGame(ctx)
	}
}
