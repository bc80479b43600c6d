// Package runner plays a tournament between bots on this machine, on a private server. An interrupted run
// can be resumed from its database.
package runner

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cmdline"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/localbot"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server"
)

// A Config describes a run.
type Config struct {
	Contestants []Contestant
	BotOptions  localbot.Options
	Settings    client.TournamentSettings
	// Rules are the same rules as Settings.Rules, in the type that is hashed to check that a resumed run matches.
	Rules match.Rules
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
}

// A run is the state of one call of Run.
type run struct {
	Config

	bots   *bots
	db     database
	server *server.Server
	// clients has one client for each contestant, followed by the organizer's.
	clients []*client.Client
	// tournament is the latest snapshot. It has no id until the tournament has been created.
	tournament client.Tournament
	// started is true if the database might contain games.
	started bool
}

// Run plays the tournament until it is over or ctx ends.
func Run(ctx context.Context, config Config) (err error) {
	r := &run{Config: config}
	if err := r.checkOutput(); err != nil {
		return err
	}
	if r.bots, err = startBots(ctx, config); err != nil {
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
	if _, err := os.Stat(r.DB); err == nil {
		keys, err := readOrCreateKeys(r.DB, r.terms())
		if err != nil {
			return err
		}
		existing, _ := os.Stat(r.Output.Name)
		isEmpty := existing != nil && existing.Size() == 0
		if isEmpty || r.Output.WouldReplace(keys.Output) {
			r.Output.Force = true
		}
	}
	return r.Output.Check()
}

// resumeCommand returns the original command line, with --db added if that did not have it.
func (r *run) resumeCommand() string {
	args := slices.Clone(r.Args)
	if r.DB == "" {
		args = slices.Insert(args, slices.Index(args, "run")+1, "--db", r.db.path)
	}
	return words.Sanitize(cmdline.Self(args...))
}

func (r *run) serveAndPlay(ctx context.Context) error {
	keys, err := readOrCreateKeys(r.db.path, r.terms())
	if err != nil {
		return err
	}
	if r.Output.Name != "" {
		if keys.Output, err = filepath.Abs(r.Output.Name); err != nil {
			return err
		}
	}
	signupCode := rand.Text() // Prevents other sign-ups: the web page is only for watching.
	r.server, err = server.New(ctx, server.Config{
		Listen: "127.0.0.1:0", HTTP: r.HTTP, DB: r.db.path, SignupCode: signupCode,
		NoLimits: true, Limits: server.Limits{TournamentGamesAtOnce: r.Concurrency},
		BeforeGames: func(games []server.TournamentGame) error { return r.bots.prepare(ctx, games) },
		Logger:      slog.New(slog.NewTextHandler(r.Stderr, &slog.HandlerOptions{Level: slog.LevelError})),
	})
	if err != nil {
		return err
	}
	// The server keeps running after an interrupt, so that the standings can still be read.
	serverCtx, stopServer := context.WithCancel(context.WithoutCancel(ctx))
	var serving errgroup.Group
	serving.Go(func() error { return r.server.Serve(serverCtx) })
	if err = r.signIn(ctx, keys, signupCode); err == nil {
		err = r.enter(ctx)
	}
	r.started = r.tournament.Round > 0
	var clientBots *clientBots
	if err == nil {
		clientBots, err = r.connectClients(ctx)
	}
	if err == nil {
		r.started = true
		err = r.report(serverCtx, r.play(ctx, clientBots))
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
