package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/server"
)

// A localRun is a tournament between thinkers on this machine, on a server of its own.
type localRun struct {
	flags       *runFlags
	contestants []contestant
	settings    client.TournamentSettings

	bar    *progress
	db     runDB
	server *server.Server
	// clients has one for each contestant, and then the organiser's.
	clients []*client.Client
	// tournament is the latest that has been seen.
	tournament client.Tournament
}

// run plays the tournament until it is over or ctx ends, and prints how it stands.
func (r *localRun) run(ctx context.Context) (err error) {
	if err := r.checkOutput(); err != nil {
		return err
	}
	engines, err := r.startEngines(ctx)
	if err != nil {
		return err
	}
	defer engines.pool.Close()
	if r.db, err = chooseRunDB(r.flags.db); err != nil {
		return err
	}
	err = r.serve(ctx, engines)
	switch began := r.tournament.ID != ""; {
	case err == nil, !began && r.flags.db == "":
		r.db.discard()
	case began:
		command := r.db.resumeCommand(r.flags.db != "")
		fmt.Fprintf(os.Stderr, "The games so far are saved. To resume the run:\n  %s\n", command)
	}
	return err
}

// checkOutput lets a run that is resumed replace its own --output, and no other file.
func (r *localRun) checkOutput() error {
	output := r.flags.output
	if _, err := os.Stat(r.flags.db); err == nil {
		keys, err := readRunKeys(r.flags.db, r.terms())
		if err != nil {
			return err
		}
		existing, _ := os.Stat(output.name)
		isEmpty := existing != nil && existing.Size() == 0
		output.mayReplace = output.mayReplace || isEmpty || isSameFile(keys.Output, output.name)
	}
	return output.check()
}

// serve does the work of run on a server of its own.
func (r *localRun) serve(ctx context.Context, engines *runEngines) error {
	keys, err := readRunKeys(r.db.path, r.terms())
	if err != nil {
		return err
	}
	if name := r.flags.output.name; name != "" {
		if keys.Output, err = filepath.Abs(name); err != nil {
			return err
		}
	}
	signupCode := rand.Text() // The page is only for watching.
	r.server, err = server.New(ctx, server.Config{
		Listen: "127.0.0.1:0", HTTP: r.flags.http, DB: r.db.path, SignupCode: signupCode,
		NoLimits: true, Limits: server.Limits{TournamentGamesAtOnce: r.flags.concurrency},
		BeforeGames: func(games []server.TournamentGame) error { return engines.prepare(ctx, games) },
		Logger:      slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError})),
	})
	if err != nil {
		return err
	}
	// The server outlives an interruption, so that what has been played can still be read.
	lasting, stop := context.WithCancel(context.WithoutCancel(ctx))
	var serving errgroup.Group
	serving.Go(func() error { return r.server.Serve(lasting) })
	if err = r.signIn(ctx, keys, signupCode); err == nil {
		err = r.enter(ctx)
	}
	if err == nil {
		err = r.conclude(lasting, r.play(ctx, engines))
	}
	for _, c := range r.clients {
		_ = c.Close()
	}
	stop()
	return cmp.Or(err, serving.Wait())
}

func (r *localRun) terms() runTerms {
	var programs []string
	for _, c := range r.contestants {
		programs = append(programs, cmp.Or(strings.Join(c.thinker.program, " "), c.thinker.level.String()))
	}
	s := r.settings
	return runTerms{
		Names: r.names(), Programs: programs, Rules: r.flags.contest.rules.Rules,
		Swiss: s.Format == client.Swiss, Games: s.GamesPerPairing, Rounds: s.Rounds,
		Openings: s.Openings, MoveTime: r.flags.thinking.moveTime,
	}
}

func (r *localRun) names() (names []string) {
	for _, c := range r.contestants {
		names = append(names, c.name)
	}
	return names
}

// signIn makes the clients, as the players that an earlier run has kept or else as new ones.
func (r *localRun) signIn(ctx context.Context, keys *runKeys, signupCode string) error {
	for i, name := range append(r.names(), "tournament run") {
		config := client.Config{SignupCode: signupCode}
		if i < len(keys.Tokens) {
			config.Token = keys.Tokens[i]
		}
		c, err := client.New(r.server.Addr(), config)
		if err != nil {
			return err
		}
		r.clients = append(r.clients, c)
		if config.Token == "" {
			if _, err := c.SignUp(ctx, name); err != nil {
				return err
			}
			keys.Tokens = append(keys.Tokens, c.Token())
		}
	}
	return keys.save()
}

func (r *localRun) organizer() *client.Client { return r.clients[len(r.contestants)] }

// earlierTournament returns the one that an earlier run has made, or else the zero value.
func (r *localRun) earlierTournament(ctx context.Context) (client.Tournament, error) {
	for first, err := range r.organizer().ListTournaments(ctx, client.TournamentFilter{Mine: true}) {
		return first, err
	}
	return client.Tournament{}, nil
}

// enter makes the tournament and enters everyone, as far as an earlier run has not.
func (r *localRun) enter(ctx context.Context) error {
	earlier, err := r.earlierTournament(ctx)
	switch {
	case errors.Is(err, client.ErrInvalidToken):
		return fmt.Errorf("%s%s holds the keys to another file than %[1]s: give another --db", r.flags.db, keysSuffix)
	case err != nil:
		return err
	case earlier.ID != "":
		r.tournament, err = r.organizer().Tournament(ctx, earlier.ID)
	default:
		r.tournament, err = r.organizer().CreateTournament(ctx, fmt.Sprintf("%.64s", strings.Join(r.names(), ", ")), r.settings, r.names())
	}
	for i, place := range r.tournament.Roster {
		if err == nil && place.PlayerID == "" {
			_, err = r.clients[i].JoinTournament(ctx, r.tournament.ID, place.EntryCode)
		}
	}
	return err
}

// play has every contestant play until the tournament is over.
func (r *localRun) play(ctx context.Context, engines *runEngines) error {
	t := r.tournament
	fmt.Fprintln(os.Stderr, words.Tournament(t))
	if t.Over() {
		fmt.Fprintf(os.Stderr, "This run was finished before, and these are the results kept in %s. To play it again, give another --db.\n", r.flags.db)
		return nil
	} else if t.Round > 0 {
		fmt.Fprintf(os.Stderr, "Resuming after %d of %s.\n", t.FinishedGameCount, words.Count(t.GameCount, "game"))
	}
	if page := r.server.PageURL(); page != "" {
		fmt.Fprintln(os.Stderr, "Watch at", page+t.ID)
	}
	if r.flags.db == "" { // After a crash there would be no chance to say so.
		fmt.Fprintln(os.Stderr, "If the run stops early, resume it by adding --db", words.Clean(r.db.path))
	}
	defer r.bar.end()
	group, ctx := errgroup.WithContext(ctx)
	playing, stop := context.WithCancel(ctx)
	defer stop()
	for i, player := range engines.players {
		choose, options := player.playAs(playing, r.clients[i])
		options.Concurrency = r.flags.concurrency
		group.Go(func() error {
			if err := r.clients[i].Play(playing, choose, options); playing.Err() == nil {
				return err
			}
			return nil
		})
	}
	group.Go(func() error {
		defer stop()
		return r.follow(ctx)
	})
	return group.Wait()
}

// follow starts the tournament, unless it has started, and shows its progress.
func (r *localRun) follow(ctx context.Context) error {
	if _, err := r.organizer().StartTournament(ctx, r.tournament.ID, 1); err != nil {
		return err
	}
	for t, err := range r.organizer().WatchTournament(ctx, r.tournament.ID) {
		if err != nil {
			return err
		}
		r.tournament = t
		first, second := t.Standings[0], t.Standings[1]
		r.bar.show(float64(t.FinishedGameCount)/float64(max(1, t.GameCount)), fmt.Sprintf("%d/%d  %.12s %s, %.12s %s",
			t.FinishedGameCount, t.GameCount, first.Player.Name, words.Points(first.Points), second.Player.Name, words.Points(second.Points)))
	}
	return nil
}

// conclude prints the table and writes the games. Stopped is why play ended early, if it did.
func (r *localRun) conclude(ctx context.Context, stopped error) error {
	if latest, err := r.organizer().Tournament(ctx, r.tournament.ID); err == nil { // The watch may have been cut short.
		r.tournament = latest
	}
	if err := r.flags.table.printStandings(r.tournament); err != nil {
		return err
	}
	if stopped != nil { // Clocks run for as long as the server does, so there is no time to fetch the games.
		return stopped
	}
	listed, err := listGames(ctx, r.organizer(), r.tournament.ID, 0)
	if err != nil {
		return err
	}
	games, err := fetchGames(ctx, r.organizer(), listed)
	if err != nil {
		return err
	}
	for _, remark := range remarksOn(games) {
		fmt.Fprintln(os.Stderr, remark)
	}
	format, wanted := record.FormatOf(r.flags.output.name)
	if !wanted {
		return nil
	}
	content, err := format.Encode(games, notation.Default)
	if err != nil {
		return err
	}
	return r.flags.output.write(content)
}
