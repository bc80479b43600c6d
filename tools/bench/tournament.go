package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/load"
)

// classSize is how many bots play the standard tournament.
const classSize = 40

// A contest is a round robin of random bots on 9×9, five in a row, with one client that watches the standings.
type contest struct {
	organizer *client.Client
	id        string
	playing   *errgroup.Group
	stop      context.CancelFunc
}

func chooseAtRandom(_ context.Context, game client.Game) (engine.Cell, error) {
	empty := game.EmptyCells()
	return empty[rand.IntN(len(empty))], nil
}

// newContest enters the bots, each with a connection of its own, at some servers by turns.
func (b *bench) newContest(bots int, settings client.TournamentSettings, servers ...*process) *contest {
	ctx, stop := context.WithCancel(b.ctx)
	signUp := func(n int) *client.Client {
		c := must(client.New(servers[n%len(servers)].addr, client.Config{}))
		context.AfterFunc(ctx, func() { _ = c.Close() })
		must(c.SignUp(ctx, fmt.Sprint("bot ", n)))
		return c
	}
	settings.Rules = client.Rules{Size: 9, WinLength: 5}
	c := &contest{organizer: signUp(bots), playing: &errgroup.Group{}, stop: stop}
	c.id = must(c.organizer.CreateTournament(ctx, "bench", settings, nil)).ID
	for n := range bots {
		bot := signUp(n)
		must(bot.JoinTournament(ctx, c.id, ""))
		c.playing.Go(func() error { return bot.Play(ctx, chooseAtRandom, client.PlayOptions{UntilIdle: true}) })
	}
	return c
}

// run starts the tournament, and returns it once it is over.
func (c *contest) run(ctx context.Context) (t client.Tournament, err error) {
	if _, err := c.organizer.StartTournament(ctx, c.id, 1); err != nil {
		return t, err
	}
	for t, err = range c.organizer.WatchTournament(ctx, c.id) {
	}
	return t, err
}

// holdContest plays one to its end, and returns the server's CPU for a game.
func (b *bench) holdContest(bots, gamesPerPairing int, servers ...*process) time.Duration {
	defer b.clear()
	c := b.newContest(bots, client.TournamentSettings{GamesPerPairing: gamesPerPairing}, servers...)
	defer c.stop()
	began, before := time.Now(), cpuOf(servers)
	t := must(c.run(b.ctx))
	took, cpu := time.Since(began), cpuOf(servers)-before
	check(c.playing.Wait())
	var points float64
	for _, s := range t.Standings {
		points += s.Points
	}
	if games := bots * (bots - 1) / 2 * gamesPerPairing; t.FinishedGameCount != games || points != float64(games) {
		panic(fmt.Sprintf("%d games gave %d results and %v points", games, t.FinishedGameCount, points))
	}
	perGame := cpu / time.Duration(t.FinishedGameCount)
	fmt.Printf("  %3d bots, %6d games: %5.1f s, %.2f ms of CPU a game\n", bots, t.FinishedGameCount, took.Seconds(), 1000*perGame.Seconds())
	return perGame
}

// tournament holds the standard one before and after each larger one, as a machine's pace drifts.
func (b *bench) tournament() {
	standard := b.holdContest(classSize, 2, b.server())
	for _, size := range []struct{ bots, games int }{{classSize, 20}, {126, 2}} {
		large, before := b.holdContest(size.bots, size.games, b.server()), standard
		standard = b.holdContest(classSize, 2, b.server())
		fmt.Printf("  at ten times the games, with %d bots: %.2f× the CPU a game\n", size.bots, 2*float64(large)/float64(before+standard))
	}
}

// tournamentNeighbour times the moves of one match, alone and beside the largest tournament.
func (b *bench) tournamentNeighbour() {
	p := b.server("--limits", "sign-ups=off")
	match := b.under("", load.Config{Matches: 1}, p)
	tell := func(when string) {
		r := b.sample(match, 15*time.Second)
		fmt.Printf("  one match %s: p50 %.1f ms, p99 %.1f ms\n", when, r.P50, r.P99)
	}
	tell("alone")
	c := b.newContest(500, client.TournamentSettings{}, p)
	defer c.stop()
	go c.run(b.ctx) //nolint:errcheck // It is stopped before its end, and has been seen to move on by then.
	tell("beside 500 bots")
	fmt.Printf("  meanwhile the bots finished %d games\n", must(c.organizer.Tournament(b.ctx, c.id)).FinishedGameCount)
}
