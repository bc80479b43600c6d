package runner

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/bridge"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/localbot"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// bots are the contestants of a run, ready to play. Each engine has a process before any of its games starts.
type bots struct {
	// all has one element for each contestant. It is zero for a client.
	all []localbot.Bot
	// bridges has the bridge of each engine, by the contestant's name.
	bridges map[string]*bridge.Bridge
	pool    *bridge.Pool
	rules   client.Rules
}

// startBots starts each engine once, and fails if any of them cannot play. The caller must close the bots' pool.
func startBots(ctx context.Context, config Config) (*bots, error) {
	maxProcesses := 2 * config.Concurrency
	b := &bots{
		pool: bridge.NewPool(maxProcesses), bridges: map[string]*bridge.Bridge{},
		rules: play.ToSDK(config.Settings.Rules),
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(maxProcesses)
	for _, contestant := range config.Contestants {
		if contestant.Client != nil {
			b.all = append(b.all, localbot.Bot{})
			continue
		}
		report := func(gameID, line string) {
			subject := contestant.Name
			if gameID != bridge.NoGame {
				subject += " in " + gameID
			}
			config.Bar.PrintAbove(words.Sanitize(subject + ": " + line))
		}
		player := localbot.New(contestant.Name, contestant.Spec, config.BotOptions,
			bridge.Config{Pool: b.pool, Mode: bridge.LocalRun, Report: report})
		b.all = append(b.all, player)
		b.bridges[contestant.Name] = player.Bridge
		group.Go(func() error {
			err := player.WarmUp(ctx, 1, b.rules)
			switch isScript := len(contestant.Command) > 1; {
			case err == nil:
				return nil
			case isScript && errors.Is(err, gomocup.ErrCrashed):
				return fmt.Errorf("%s: %w; if it is a bot that uses the API, write client: before its command",
					contestant.Name, err)
			default:
				return fmt.Errorf("%s: %w", contestant.Name, err)
			}
		})
	}
	if err := group.Wait(); err != nil {
		b.pool.Close()
		return nil, err
	}
	return b, nil
}

// prepare blocks until each engine in the games has a process for its game.
func (b *bots) prepare(ctx context.Context, games []tournament.GamePlayers) error {
	var seats []bridge.SeatKey
	for _, game := range games {
		for _, name := range []string{game.X, game.O} {
			if engineBridge := b.bridges[name]; engineBridge != nil {
				seats = append(seats, bridge.SeatKey{Bridge: engineBridge, GameID: string(game.ID)})
			}
		}
	}
	failed, err := b.pool.Reserve(ctx, seats, b.rules)
	for name, engineBridge := range b.bridges {
		if failed != nil && engineBridge == failed {
			return fmt.Errorf("%s: the engine cannot start: %w", name, err)
		}
	}
	return err
}
