package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"runtime/debug"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/load"
)

// The standard tournament has classSize bots, and each plays gamesAtOnce games at the same time.
const (
	classSize   = 40
	gamesAtOnce = 20
)

// A contest is a round robin of random bots on 9×9, five in a row, with one client that watches the standings.
type contest struct {
	organizer *client.Client
	id        string
	playing   *errgroup.Group
	stop      func()
}

// atRandom returns a bot that waits for thinkTime and then plays a random empty cell.
func atRandom(thinkTime time.Duration) client.Chooser {
	return func(_ context.Context, game client.Game) (engine.Cell, error) {
		time.Sleep(thinkTime)
		empty := game.EmptyCells()
		return empty[rand.IntN(len(empty))], nil
	}
}

// newContest creates a tournament and joins the bots to it. Each bot has its own connection, and the bots are spread
// evenly over the servers.
func (b *bench) newContest(
	bots int, thinkTime time.Duration, settings client.TournamentSettings, servers ...*process,
) *contest {
	ctx, cancel := context.WithCancel(b.ctx)
	gcPercent := debug.SetGCPercent(800) // The bots share cores with the server, so reduce their GC time.
	stop := func() {
		cancel()
		debug.SetGCPercent(gcPercent)
	}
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
		c.playing.Go(func() error { return bot.Play(ctx, atRandom(thinkTime), client.PlayOptions{UntilIdle: true}) })
	}
	return c
}

// run starts the tournament, and returns it once it is over.
func (c *contest) run(ctx context.Context) (t client.Tournament, err error) {
	if _, err := c.organizer.StartTournament(ctx, c.id, 1); err != nil {
		return t, err
	}
	for latest, failure := range c.organizer.WatchTournament(ctx, c.id) {
		t, err = latest, failure
	}
	return t, err
}

// playContest plays a complete tournament, and returns the servers' CPU time per game.
func (b *bench) playContest(bots, gamesPerPairing, concurrency int, servers ...*process) time.Duration {
	defer b.clear()
	settings := client.TournamentSettings{GamesPerPairing: gamesPerPairing, Concurrency: concurrency}
	c := b.newContest(bots, 0, settings, servers...)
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
	fmt.Printf("  %3d bots, %2d at once each, %5d games: %5.1f s, %.2f ms of CPU per game\n",
		bots, concurrency, t.FinishedGameCount, took.Seconds(), 1000*perGame.Seconds())
	return perGame
}

// tournament compares larger tournaments with the standard one. It runs the standard one before and after each, because
// a machine's speed drifts.
func (b *bench) tournament() {
	standard := b.playContest(classSize, 2, gamesAtOnce, b.server())
	for _, size := range []struct{ bots, games int }{{classSize, 20}, {126, 2}} {
		large, before := b.playContest(size.bots, size.games, gamesAtOnce, b.server()), standard
		standard = b.playContest(classSize, 2, gamesAtOnce, b.server())
		fmt.Printf("  at ten times the games, with %d bots: %.2f× the CPU per game\n",
			size.bots, 2*float64(large)/float64(before+standard))
	}
	b.playContest(classSize, 2, 1, b.server())
}

// tournamentNeighbor measures the move latency of one match, first alone and then while the largest possible tournament
// runs. Bots that answer immediately saturate the cores, which they share with the server.
func (b *bench) tournamentNeighbor() {
	p := b.server("--limits", "sign-ups=off")
	match := b.under("", load.Config{Matches: 1}, p)
	r := b.sample(match, 15*time.Second)
	fmt.Printf("  one match alone: p50 %.1f ms, p99 %.1f ms\n", r.P50, r.P99)
	for _, thinkTime := range []time.Duration{200 * time.Millisecond, 0} {
		c := b.newContest(500, thinkTime, client.TournamentSettings{}, p)
		var watching errgroup.Group
		watching.Go(func() error {
			_, err := c.run(b.ctx)
			return err
		})
		r := b.sample(match, 20*time.Second)
		t := must(c.organizer.CancelTournament(b.ctx, c.id))
		check(watching.Wait())
		c.stop()
		fmt.Printf("  beside 500 bots that think for %v, and finish %d games: p50 %.1f ms, p99 %.1f ms\n",
			thinkTime, t.FinishedGameCount, r.P50, r.P99)
	}
}

// tournamentSpectators measures the move latency of one match while the largest possible tournament runs, first
// without and then with spectators who watch its standings in JSON.
func (b *bench) tournamentSpectators() {
	const spectators = 500
	listener := must(new(net.ListenConfig).Listen(b.ctx, "tcp", "127.0.0.1:0"))
	page := listener.Addr().String()
	check(listener.Close())
	p := b.server("--limits", "sign-ups=off", "--http", page)
	match := b.under("", load.Config{Matches: 1}, p)
	c := b.newContest(500, 200*time.Millisecond, client.TournamentSettings{}, p)
	defer c.stop()
	must(c.organizer.StartTournament(b.ctx, c.id, 1))
	time.Sleep(5 * time.Second)
	r := b.sample(match, 20*time.Second)
	fmt.Printf("  beside 500 bots that think for 200ms: p50 %.1f ms, p99 %.1f ms\n", r.P50, r.P99)

	request := fmt.Sprintf(`{"tournamentId": %q}`, c.id)
	envelope := append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(request))), request...)
	var updates atomic.Int64
	for range spectators {
		url := "http://" + page + pb.Tournaments_WatchTournament_FullMethodName
		resp, err := http.Post(url, "application/connect+json", bytes.NewReader(envelope))
		check(err)
		defer resp.Body.Close()
		go countMessages(resp.Body, &updates)
	}
	before := updates.Load()
	r = b.sample(match, 20*time.Second)
	fmt.Printf("  and %d JSON spectators, who each get %d updates: p50 %.1f ms, p99 %.1f ms\n",
		spectators, (updates.Load()-before)/spectators, r.P50, r.P99)
}

// countMessages reads a Connect stream until it ends.
func countMessages(stream io.Reader, count *atomic.Int64) {
	for {
		var header [5]byte
		if _, err := io.ReadFull(stream, header[:]); err != nil {
			return
		}
		if _, err := io.CopyN(io.Discard, stream, int64(binary.BigEndian.Uint32(header[1:]))); err != nil {
			return
		}
		count.Add(1)
	}
}
