// Package runner plays a tournament between bots on this machine, on a private server. An interrupted run
// can be resumed from its database.
package runner

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/localbot"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/memory"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/openings"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/localrun"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server"
)

// A Config describes a run.
type Config struct {
	Contestants []Contestant
	BotOptions  localbot.Options
	// Settings must be valid. They have no openings and no concurrency, and a zero move timeout selects the default.
	Settings tournament.Settings
	Openings *openings.Source
	// Concurrency is the number of games that are played at once. Each game has two bots.
	Concurrency int
	// DB is the path of the database, or "" for a temporary one. HTTP is the address of the web page, or "" for none.
	DB, HTTP string
	// Output receives the games at the end, if it has a name.
	Output *files.Output

	// Args are the command-line arguments. They are used to print the command that resumes the run.
	Args []string
	// Stderr receives messages. Bar shows the progress.
	Stderr io.Writer
	Bar    *stdio.Progress
	// PrintStandings is called once, when play has ended for any reason.
	PrintStandings func(client.Tournament) error
	// StatisticsOut receives the table of move times and faults.
	StatisticsOut io.Writer
}

// A run is the state of one call of Run.
type run struct {
	Config

	bots       *bots
	db         database
	keys       *keyFile
	server     *server.Server
	host       localrun.Host
	statistics *statistics
	// clients has one client for each contestant, followed by the organizer's.
	clients []*client.Client
	// tournament is a snapshot from before or after play. It has no ID until the tournament has been created. Several
	// goroutines read it during play, so it does not change then.
	tournament client.Tournament
	// started is true if the database might contain games, and resumed if it did so before this call.
	started, resumed bool
}

// Run plays the tournament until it is over or ctx ends.
func Run(ctx context.Context, config Config) (err error) {
	r := &run{Config: config, statistics: newStatistics()}
	if r.keys, err = readKeys(r.DB); err != nil {
		return err
	}
	if err := r.checkOutput(); err != nil {
		return err
	}
	if err := r.BotOptions.OpenLog(r.Bar.PrintAbove); err != nil {
		return err
	}
	if r.bots, err = startBots(ctx, r.Config); err != nil {
		return err
	}
	defer r.bots.pool.Close()
	if r.db, err = chooseDatabase(r.DB); err != nil {
		return err
	}
	err = r.serveAndPlay(ctx)
	switch {
	case err == nil, !r.started && r.DB == "":
		r.db.removeIfTemporary()
	case r.started:
		fmt.Fprintf(r.Stderr, "The games so far are saved. To resume the run:\n  %s\n", r.resumeCommand())
	}
	return err
}

// checkOutput returns an error if --output cannot be written. Even without --force, a resumed run may replace its own
// earlier output or an empty file.
func (r *run) checkOutput() error {
	if r.keys != nil {
		existing, _ := os.Stat(r.Output.Name)
		isEmpty := existing != nil && existing.Size() == 0
		if isEmpty || r.Output.WouldReplace(r.keys.Output) {
			r.Output.Force = true
		}
	}
	return r.Output.Check()
}

func (r *run) serveAndPlay(ctx context.Context) (err error) {
	if r.keys == nil {
		if err := r.createKeys(); err != nil {
			return err
		}
	}
	if r.Output.Name != "" {
		if r.keys.Output, err = filepath.Abs(r.Output.Name); err != nil {
			return err
		}
	}
	signupCode := rand.Text() // Prevents other sign-ups: the web page is only for watching.
	if err := r.openServer(ctx, signupCode); err != nil {
		return err
	}
	saved, err := r.loadSaved(ctx)
	if err == nil {
		err = r.Openings.Announce(ctx, r.Stderr, r.Settings, math.MaxInt)
	}
	if err != nil {
		return errors.Join(err, r.server.Close())
	}

	// The server keeps running after an interrupt, so that the standings can still be read.
	serverCtx, stopServer := context.WithCancel(context.WithoutCancel(ctx))
	var serving errgroup.Group
	serving.Go(func() error { return r.server.Serve(serverCtx) })
	go memory.Manage(serverCtx)
	if err = r.signIn(ctx, signupCode); err == nil {
		err = r.enterAndPlay(ctx, saved)
	}
	for _, c := range r.clients {
		_ = c.Close() // It fails only if the client is already closed.
	}
	stopServer()
	if serveErr := serving.Wait(); err == nil {
		return serveErr
	}
	return err
}

// enterAndPlay creates or resumes the tournament, plays it, and prints the report even if ctx has ended.
func (r *run) enterAndPlay(ctx context.Context, saved *tournament.Summary) error {
	if err := r.enter(ctx, saved); err != nil {
		return err
	}
	r.resumed = r.tournament.Round > 0
	r.started = r.resumed
	clientBots, err := r.connectClients(ctx)
	if err != nil {
		return err
	}
	r.started = true
	playErr := r.play(ctx, clientBots)
	return r.report(context.WithoutCancel(ctx), playErr)
}

func (r *run) openServer(ctx context.Context, signupCode string) (err error) {
	r.server, err = server.New(ctx, server.Config{
		Listen: "127.0.0.1:0", HTTP: r.HTTP, DB: r.db.path, SignupCode: signupCode,
		NoLimits: true, Limits: server.Limits{TournamentGamesAtOnce: r.Concurrency},
		Logger: slog.New(slog.NewTextHandler(r.Stderr, &slog.HandlerOptions{Level: slog.LevelError})),
		LocalRun: &localrun.Hooks{
			BeforeGames: func(games []tournament.GamePlayers) error { return r.bots.prepare(ctx, games) },
			AfterGame:   r.statistics.add,
			MoreOpenings: func(have [][]engine.Cell, count int) ([][]engine.Cell, error) {
				return r.Openings.Extend(ctx, have, min(count, r.Openings.BatchSize()))
			},
		},
	})
	if err == nil {
		r.host = r.server.LocalHost()
	}
	return err
}
