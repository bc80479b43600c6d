package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/bridge"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// run plays the games that the flags ask for.
func (f *botFlags) run(ctx context.Context) (err error) {
	var id string
	if f.invitation != "" {
		if id, err = f.server.Locate(ctx, f.invitation); err != nil {
			return err
		}
	}
	return f.server.AsPlayer(ctx, func(c *client.Client) error {
		me, err := c.Player(ctx)
		if err := cmp.Or(err, f.server.NeedGRPC()); err != nil {
			return err
		}
		var seat client.Seat
		switch {
		case id != "":
			seat, err = f.join(ctx, c, id)
		case f.match:
			seat, err = f.findMatch(ctx, c)
		default:
			fmt.Printf("Playing every game of %s, until Ctrl-C.\n", words.Introduce(me))
			return f.playAll(ctx, c, "")
		}
		if err != nil {
			return err
		}
		return f.playOne(ctx, c, seat)
	})
}

// join takes no seat in a game that the program could only lose.
func (f *botFlags) join(ctx context.Context, c *client.Client, id string) (client.Seat, error) {
	game, err := c.Game(ctx, id)
	if err == nil && f.level == 0 {
		err = bridge.Check(game.Rules)
	}
	if err != nil {
		return client.Seat{}, err
	}
	return c.JoinGame(ctx, id)
}

// findMatch first looks for a game that an earlier run has left unfinished.
func (f *botFlags) findMatch(ctx context.Context, c *client.Client) (client.Seat, error) {
	rules := play.ToSDK(f.rules.Rules)
	for game, err := range c.ListGames(ctx, client.MyUnfinishedGames) {
		if err != nil {
			return client.Seat{}, err
		}
		game.Rules.MoveTimeout = rules.MoveTimeout // The server has filled in its default.
		if game.Rules == rules && !game.Waiting() {
			fmt.Println("Going on with an unfinished game. A second bot that is to play another needs its own --name.")
			return c.JoinGame(ctx, game.ID)
		}
	}
	fmt.Printf("Looking for an opponent: %s.\n", words.Rules(rules))
	return c.FindMatch(ctx, rules)
}

// playOne watches the game as well, since Play does not tell of an end that came while it was away.
func (f *botFlags) playOne(ctx context.Context, c *client.Client, seat client.Seat) error {
	tellOf(seat.Game.ID, words.Heading(play.Seen(seat.Game, seat.Mark)))
	group, playing := errgroup.WithContext(ctx)
	playing, stop := context.WithCancel(playing)
	defer stop()
	group.Go(func() error { return f.playAll(playing, c, seat.Game.ID) })
	group.Go(func() error {
		defer stop()
		for !seat.Game.Over() {
			for game, err := range c.Watch(playing, seat.Game.ID, client.WatchOptions{}) {
				if err == nil {
					seat.Game = game
				} else if !errors.Is(err, client.ErrUnknownVersion) { // A store that has lost a move goes on without it.
					return err
				}
			}
		}
		return nil
	})
	if err := group.Wait(); !seat.Game.Over() {
		return err
	}
	tellResult(seat)
	return nil
}

// playAll plays the player's games or, if an id is given, only that one.
func (f *botFlags) playAll(ctx context.Context, c *client.Client, only string) error {
	choose, ended := bridge.Computer(f.level, f.moveTime), func(string) {}
	if f.level == 0 {
		program := gomocup.Program{Command: f.program}
		if f.trace {
			program.Trace = func(direction, line string) { fmt.Fprintln(os.Stderr, direction, words.Clean(line)) }
		}
		engines := bridge.New(ctx, bridge.Config{Client: c, Program: program, Processes: f.concurrency, MoveTime: f.moveTime, Report: tellOf})
		defer engines.Close()
		choose, ended = engines.Choose, engines.End
	}
	options := client.PlayOptions{
		Concurrency: f.concurrency,
		OnOutcome: func(seat client.Seat) {
			ended(seat.Game.ID)
			if only == "" {
				tellResult(seat)
			}
		},
		OnRefusal: func(id string, err error) {
			if !errors.Is(err, client.ErrOccupied) && !errors.Is(err, client.ErrOffBoard) { // The bridge has told of those.
				tellOf(id, "a move was refused: "+err.Error())
			}
		},
	}
	return c.Play(ctx, func(ctx context.Context, game client.Game) (engine.Cell, error) {
		if only != "" && game.ID != only {
			return engine.Cell{}, client.ErrNoMove
		}
		return choose(ctx, game)
	}, options)
}

func tellOf(gameID, line string) { fmt.Println(words.Clean(gameID + ": " + line)) }

func tellResult(seat client.Seat) {
	tellOf(seat.Game.ID, words.State(play.Seen(seat.Game, seat.Mark), notation.Default))
}
