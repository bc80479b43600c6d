package runner

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/clientbot"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
)

const (
	// interruptDelay is how long the run waits for an interrupt after a client has exited. A signal that is sent to all
	// processes, as at a shutdown, can stop a client just before it stops the run. That must not count as a loss.
	interruptDelay = 500 * time.Millisecond
	// exitTimeout is how long a client has to exit by itself after the tournament is over.
	exitTimeout = time.Second
	// reportTimeout is how long to keep trying to record a failed client's loss.
	reportTimeout = 10 * time.Second
)

// clientBots are the contestants that are clients. Call connectClients, supervise and stop, in that order.
type clientBots struct {
	all []*clientBot
	// others is the number of contestants that are not clients.
	others       int
	organizer    *client.Client
	tournamentID string
	// print prints a line for the user.
	print func(string)
	// failedPlayers is the set of the player IDs of the clients that have failed. It is used only by supervise.
	failedPlayers sync.Map
}

// A clientBot is one contestant that is a client.
type clientBot struct {
	name, playerID string
	// player is the run's own connection as the client's player.
	player *client.Client
	// process is nil if the program could not be started.
	process *clientbot.Process
	// failure says why the client cannot play, such as "exited (exit status 1)". It is empty if the client can play.
	failure string
}

// connectClients starts the clients, and waits until they have connected. Unless it fails, the caller must stop them.
func (r *run) connectClients(ctx context.Context) (*clientBots, error) {
	bots := &clientBots{organizer: r.organizer(), tournamentID: r.tournament.ID, print: r.Bar.PrintAbove}
	if r.tournament.Over() {
		return bots, nil
	}
	err := r.startClients(ctx, bots)
	if err == nil {
		err = bots.awaitConnections(ctx, connectTimeout)
	}
	if err != nil {
		bots.kill()
		return nil, err
	}
	return bots, nil
}

func (r *run) startClients(ctx context.Context, bots *clientBots) error {
	for i, contestant := range r.Contestants {
		if contestant.Client == nil {
			bots.others++
			continue
		}
		player, err := r.clients[i].Player(ctx)
		if err != nil {
			return err
		}
		bot := &clientBot{name: contestant.Name, playerID: player.ID, player: r.clients[i]}
		bot.start(contestant.Client, contestant.Settings.Dir, r.server.Addr(), r.BotOptions.ClientOutput(bot.name))
		bots.all = append(bots.all, bot)
	}
	return nil
}

func (b *clientBot) start(program *clientbot.Program, dir, server string, onLine func(string)) {
	var err error
	if b.process, err = program.Start(dir, server, b.player.Token(), onLine); err != nil {
		b.failure = fmt.Sprintf("could not be started (%v)", err)
	}
}

// supervise makes each client that has failed, or that exits, lose its remaining games. It returns when ctx ends, or
// earlier if no client needs it anymore.
func (c *clientBots) supervise(ctx context.Context) error {
	for _, bot := range c.failed() {
		c.failedPlayers.Store(bot.playerID, true)
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, bot := range c.all {
		group.Go(func() error {
			if err := c.superviseOne(ctx, bot); ctx.Err() == nil {
				return err
			}
			return nil
		})
	}
	return group.Wait()
}

func (c *clientBots) superviseOne(ctx context.Context, bot *clientBot) error {
	if bot.failure == "" {
		if err := bot.awaitExit(ctx); err != nil {
			return err
		}
		// A client is expected to exit when the tournament is over.
		if t, err := c.organizer.Tournament(ctx, c.tournamentID); err != nil || t.Over() {
			return err
		}
		bot.failure = fmt.Sprintf("exited during the run (%v)", bot.process.Status())
		c.failedPlayers.Store(bot.playerID, true)
		c.printFailure(bot, ", so it loses its remaining games")
	}
	return c.loseGames(ctx, bot)
}

// awaitExit returns nil if the process exits and the run is not interrupted within interruptDelay.
func (b *clientBot) awaitExit(ctx context.Context) error {
	select {
	case <-b.process.Exited():
	case <-ctx.Done():
	}
	select {
	case <-time.After(interruptDelay):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// loseGames answers each of a client's turns with loseGame, until ctx ends.
func (c *clientBots) loseGames(ctx context.Context, bot *clientBot) error {
	lose := func(ctx context.Context, game client.Game) (engine.Cell, error) {
		// The turn's context ends with the game, and the ruling comes after that.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), reportTimeout)
		defer cancel()
		if err := c.loseGame(ctx, bot, game); err != nil {
			return engine.Cell{}, err
		}
		return engine.Cell{}, client.ErrNoMove
	}
	loseOpening := func(ctx context.Context, game client.Game) (engine.Swap2Action, error) {
		_, err := lose(ctx, game)
		return engine.Swap2Action{}, err
	}
	return bot.player.Play(ctx, lose, client.PlayOptions{ChooseOpening: loseOpening})
}

// loseGame reports a program failure. If the opponent has failed too, it voids the game, so that neither gets a point.
func (c *clientBots) loseGame(ctx context.Context, bot *clientBot, game client.Game) error {
	_, err := bot.player.ReportFailure(ctx, game.ID)
	if err != nil && !errors.Is(err, client.ErrGameOver) {
		return err
	}
	if _, bothFailed := c.failedPlayers.Load(game.Player(game.Turn.Opponent()).ID); !bothFailed {
		return nil
	}
	_, err = c.organizer.SetResult(ctx, c.tournamentID, game.ID, client.StatusCancelled)
	return err
}

// printFailure prints why a client failed, the consequence, and the client's last output.
func (c *clientBots) printFailure(bot *clientBot, consequence string) {
	message := words.Sanitize(fmt.Sprintf("%s %s%s.", bot.name, bot.failure, consequence))
	if bot.process != nil && len(bot.process.LastLines()) > 0 {
		message += " Its last output was:\n  " + strings.Join(bot.process.LastLines(), "\n  ")
	}
	c.print(message)
}

// stop ends every client. Unless ctx has ended, it first gives them a moment to exit by themselves.
func (c *clientBots) stop(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, exitTimeout)
	defer cancel()
	for _, bot := range c.all {
		if bot.process != nil {
			bot.process.Stop(ctx)
		}
	}
}

func (c *clientBots) kill() {
	for _, bot := range c.all {
		if bot.process != nil {
			bot.process.Kill()
		}
	}
}
