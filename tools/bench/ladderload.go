package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
)

// A ladderLoad is a ladder of random bots, on its own server and database. The bots play on 3×3, so that the ladder's
// own work is as large a part of a game's cost as possible. They move only during play.
type ladderLoad struct {
	*bench
	database database
	server   *process
	id       string
	// visitor is a client without a token.
	visitor *client.Client
	// players and tokens are ordered like the entrants.
	players, tokens []string

	// A bot must receive from permits before each move.
	permits chan struct{}
	// outcomes counts the games whose end the bots have seen.
	outcomes atomic.Int64
	// connected is canceled when a bot fails, or by disconnect.
	connected  context.Context
	disconnect func()
}

// newLadder starts a ladder with connected bots. Call stop when done.
func (b *bench) newLadder(db database) *ladderLoad {
	l := &ladderLoad{bench: b, database: db, permits: make(chan struct{})}
	l.startServer()
	organizer := l.newClient("")
	defer organizer.Close()
	must(organizer.SignUp(b.ctx, "organizer"))
	settings := client.TournamentSettings{
		Format: client.Ladder, Rules: client.Rules{Size: 3, MoveTimeout: 24 * time.Hour},
		GamesPerPairing: 4, Concurrency: 4, PairingInterval: 100 * time.Millisecond,
	}
	l.id = must(organizer.CreateTournament(b.ctx, "bench", settings, nil)).ID
	for n := range b.entrants {
		bot := l.newClient("")
		l.players = append(l.players, must(bot.SignUp(b.ctx, fmt.Sprint("bot ", n))).ID)
		l.tokens = append(l.tokens, bot.Token())
		must(bot.JoinTournament(b.ctx, l.id, ""))
		check(bot.Close())
	}
	must(organizer.StartTournament(b.ctx, l.id, 1))
	l.connect()
	return l
}

func (l *ladderLoad) startServer(args ...string) {
	l.server = l.bench.server(append(args, noLimits, "--db", l.database.location)...)
	l.visitor = l.newClient("")
}

// stop disconnects the bots and stops the server. Games in progress continue after startServer and connect.
func (l *ladderLoad) stop() {
	l.disconnect()
	_ = l.visitor.Close() // It is already closed if the server is not running.
	l.server.stop()
}

func (l *ladderLoad) newClient(token string) *client.Client {
	return must(client.New(l.server.addr, client.Config{Token: token}))
}

// connect gives each bot its own connection and Play stream.
func (l *ladderLoad) connect() {
	ctx, cancel := context.WithCancel(l.ctx)
	playing, connected := errgroup.WithContext(ctx)
	options := client.PlayOptions{OnOutcome: func(seat client.Seat) {
		if seat.Mark == engine.X {
			l.outcomes.Add(1)
		}
	}}
	for _, token := range l.tokens {
		bot := l.newClient(token)
		playing.Go(func() error {
			defer bot.Close()
			return bot.Play(connected, l.chooseMove, options)
		})
	}
	l.connected, l.disconnect = connected, func() {
		cancel()
		_ = playing.Wait() // The cancellation makes every bot return an error.
	}
}

func (l *ladderLoad) chooseMove(ctx context.Context, game client.Game) (engine.Cell, error) {
	select {
	case <-l.permits:
		empty := game.EmptyCells()
		return empty[rand.IntN(len(empty))], nil
	case <-ctx.Done():
		return engine.Cell{}, ctx.Err()
	}
}

// play lets the bots move until at least the given number of games have ended.
func (l *ladderLoad) play(games int) {
	for target := l.outcomes.Load() + int64(games); l.outcomes.Load() < target; {
		select {
		case l.permits <- struct{}{}:
		case <-l.connected.Done():
			panic(context.Cause(l.connected))
		}
	}
}

// finishedGames returns the number of results that the ladder has recorded.
func (l *ladderLoad) finishedGames() int {
	return must(l.visitor.Tournament(l.ctx, l.id)).FinishedGameCount
}

func (l *ladderLoad) pause(entrant int) {
	bot := l.newClient(l.tokens[entrant])
	defer bot.Close()
	must(bot.PauseEntrant(l.ctx, l.id, "", true))
}
