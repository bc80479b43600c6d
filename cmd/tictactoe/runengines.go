package main

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/bridge"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/server"
)

// runEngines are the programs of a run. Each has a process ready before any of its games starts.
type runEngines struct {
	pool  *bridge.Pool
	rules client.Rules
	// players has one element for each contestant.
	players []localPlayer
	// bridges has the bridge of each contestant that is a program, by name.
	bridges map[string]*bridge.Bridge
}

// startEngines starts each program once, and fails if any cannot play. Close the result's pool when done.
func (r *localRun) startEngines(ctx context.Context) (*runEngines, error) {
	limit := 2 * r.flags.concurrency
	e := &runEngines{pool: bridge.NewPool(limit), rules: r.settings.Rules, bridges: map[string]*bridge.Bridge{}}
	group, starting := errgroup.WithContext(ctx)
	group.SetLimit(limit)
	for _, c := range r.contestants {
		report := func(gameID, line string) {
			r.bar.interrupt(words.Clean(fmt.Sprintf("%s in %s: %s", c.name, gameID, line)))
		}
		b := c.thinker.newPlayer(r.flags.thinking, bridge.Config{Pool: e.pool, Mode: bridge.Contest, Report: report})
		e.players = append(e.players, b)
		if b.bridge == nil {
			continue
		}
		e.bridges[c.name] = b.bridge
		group.Go(func() error {
			if err := b.bridge.WarmUp(starting, 1, e.rules); err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		e.pool.Close()
		return nil, err
	}
	return e, nil
}

// prepare returns once each program in the games has a process for it.
func (e *runEngines) prepare(ctx context.Context, games []server.TournamentGame) error {
	var seats []bridge.SeatKey
	for _, game := range games {
		for _, name := range []string{game.X, game.O} {
			if b := e.bridges[name]; b != nil {
				seats = append(seats, bridge.SeatKey{Bridge: b, GameID: game.ID})
			}
		}
	}
	return e.pool.Reserve(ctx, seats, e.rules)
}
