package runner

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

// play runs every contestant until the tournament is over. It then stops the clients.
func (r *run) play(ctx context.Context, clientBots *clientBots) error {
	fmt.Fprintln(r.Stderr, words.Tournament(r.tournament))
	if r.tournament.Over() {
		fmt.Fprintf(r.Stderr, "This run has already finished. These are the results saved in %s. "+
			"To play it again, use another --db.\n", r.DB)
		return nil
	}
	r.announce()
	defer r.Bar.End()
	defer clientBots.stop(ctx)
	group, ctx := errgroup.WithContext(ctx)
	playing, stop := context.WithCancel(ctx)
	defer stop()
	for i, contestant := range r.bots.all {
		if r.Contestants[i].Client != nil {
			continue
		}
		choose, options := contestant.PlayArguments(playing, r.clients[i])
		options.Concurrency = r.Concurrency
		group.Go(func() error {
			if err := r.clients[i].Play(playing, choose, options); playing.Err() == nil {
				return err
			}
			return nil
		})
	}
	group.Go(func() error { return clientBots.supervise(playing) })
	group.Go(func() error {
		defer stop()
		return r.startAndWatch(ctx)
	})
	return group.Wait()
}

func (r *run) announce() {
	t := r.tournament
	if t.Round > 0 {
		fmt.Fprintf(r.Stderr, "Resuming after %d of %s.\n", t.FinishedGameCount, words.Count(t.GameCount, "game"))
	}
	if page := r.server.PageURL(); page != "" {
		fmt.Fprintln(r.Stderr, "Watch at", page+t.ID)
	}
	if r.DB == "" { // Print this now, because it cannot be printed after a crash.
		fmt.Fprintln(r.Stderr, "If the run stops early, resume it by adding --db", words.Sanitize(r.db.path))
	}
}

// startAndWatch starts the tournament, unless it has started, and shows its progress until it is over.
func (r *run) startAndWatch(ctx context.Context) error {
	if _, err := r.organizer().StartTournament(ctx, r.tournament.ID, 1); err != nil {
		return err
	}
	for t, err := range r.organizer().WatchTournament(ctx, r.tournament.ID) {
		if err != nil {
			return err
		}
		r.tournament = t
		label := fmt.Sprintf("%d/%d  %s, %s",
			t.FinishedGameCount, t.GameCount, shortScore(t.Standings[0]), shortScore(t.Standings[1]))
		r.Bar.Update(float64(t.FinishedGameCount)/float64(max(1, t.GameCount)), label)
	}
	return nil
}

func shortScore(s client.Standing) string {
	return words.Abbreviate(s.Player.Name, 12) + " " + words.Points(s.Points)
}
