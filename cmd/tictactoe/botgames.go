package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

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
	if where := cmp.Or(f.invitation, f.tournament); where != "" {
		if id, err = f.server.Locate(ctx, where); err != nil {
			return err
		}
	}
	config := bridge.Config{Pool: bridge.NewPool(f.concurrency), Mode: bridge.ManyGames, Report: tellOf}
	defer config.Pool.Close()
	if f.match || f.invitation != "" {
		config.Mode = bridge.OneGame
	}
	f.player = f.thinker.newPlayer(f.thinking, config)
	return f.server.AsPlayer(ctx, func(c *client.Client) error {
		me, err := c.Player(ctx)
		if err := cmp.Or(err, f.server.NeedGRPC()); err != nil {
			return err
		}
		var seat client.Seat
		switch {
		case f.tournament != "":
			return f.playTournament(ctx, c, me, id)
		case id != "":
			seat, err = f.join(ctx, c, id)
		case f.match:
			seat, err = f.findMatch(ctx, c)
		default:
			// The games' rules are not known yet, so an engine that rejects these may still play them.
			err := f.warmUp(ctx, 1, client.Rules{Size: 15, WinLength: gomocup.WinLength})
			if err != nil && !errors.Is(err, gomocup.ErrRefused) {
				return err
			}
			fmt.Printf("Playing every game of %s, until Ctrl-C.\n", words.Introduce(me))
			return f.playAll(ctx, c, func(client.Game) bool { return true }, tellResult)
		}
		if err != nil {
			return err
		}
		return f.playOne(ctx, c, seat)
	})
}

// warmUp starts processes for a program before any clock runs, and fails if it cannot play by the rules.
func (f *botFlags) warmUp(ctx context.Context, processes int, rules client.Rules) error {
	if f.player.bridge == nil {
		return nil
	}
	return f.player.bridge.WarmUp(ctx, min(processes, f.concurrency), rules)
}

// join takes no seat in a game that the program could only lose.
func (f *botFlags) join(ctx context.Context, c *client.Client, id string) (client.Seat, error) {
	game, err := c.Game(ctx, id)
	if err == nil {
		err = f.warmUp(ctx, 1, game.Rules)
	}
	if err != nil {
		return client.Seat{}, err
	}
	return c.JoinGame(ctx, id)
}

// findMatch first looks for a game that an earlier run has left unfinished.
func (f *botFlags) findMatch(ctx context.Context, c *client.Client) (client.Seat, error) {
	rules := play.ToSDK(f.rules.Rules)
	if err := f.warmUp(ctx, 1, rules); err != nil {
		return client.Seat{}, err
	}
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
	id := seat.Game.ID
	group.Go(func() error {
		return f.playAll(playing, c, func(g client.Game) bool { return g.ID == id }, func(client.Seat) {})
	})
	group.Go(func() error {
		defer stop()
		for !seat.Game.Over() {
			for game, err := range c.Watch(playing, id, client.WatchOptions{}) {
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

// playTournament enters a tournament, unless the program could only lose there, and plays until it is over.
func (f *botFlags) playTournament(ctx context.Context, c *client.Client, me client.Player, id string) error {
	t, err := c.Tournament(ctx, id)
	if err == nil { // One more process is for the next game, which may start as soon as another ends.
		err = f.warmUp(ctx, t.Settings.Concurrency+1, t.Settings.Rules)
	}
	if err == nil {
		t, err = enter(ctx, c, id, f.code)
	}
	if err != nil {
		return err
	}
	fmt.Println(words.Entered(t, me.ID))
	id = t.ID
	group, playing := errgroup.WithContext(ctx)
	playing, stop := context.WithCancel(playing)
	defer stop()
	group.Go(func() error {
		return f.playAll(playing, c, func(g client.Game) bool { return g.TournamentID == id }, tellResult)
	})
	out := false
	group.Go(func() error {
		defer stop()
		for next, err := range c.WatchTournament(playing, id) {
			if err != nil {
				return err
			}
			t = next
			if out = isOut(t, me.ID); out {
				break
			}
		}
		return nil
	})
	if err := group.Wait(); !out {
		return err
	}
	fmt.Println(words.Placing(t, me.ID))
	return nil
}

// playAll plays those of the player's games that are wanted, and tells of their ends.
func (f *botFlags) playAll(ctx context.Context, c *client.Client, wanted func(client.Game) bool, tell func(client.Seat)) error {
	choose, options := f.player.playAs(ctx, c)
	options.Concurrency = f.concurrency
	endEngine := options.OnOutcome
	options.OnOutcome = func(seat client.Seat) {
		endEngine(seat)
		if wanted(seat.Game) {
			tell(seat)
		}
	}
	return c.Play(ctx, func(ctx context.Context, game client.Game) (engine.Cell, error) {
		if !wanted(game) {
			return engine.Cell{}, client.ErrNoMove
		}
		return choose(ctx, game)
	}, options)
}

func tellOf(gameID, line string) { fmt.Println(words.Clean(gameID + ": " + line)) }

func tellResult(seat client.Seat) {
	tellOf(seat.Game.ID, words.State(play.Seen(seat.Game, seat.Mark), notation.Default))
}
