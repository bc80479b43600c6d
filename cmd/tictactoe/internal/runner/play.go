package runner

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/localrun"
	"github.com/tictactoe/tictactoe/internal/match"
)

// play runs every contestant until the tournament is over. It then stops the clients.
func (r *run) play(ctx context.Context, clientBots *clientBots) error {
	fmt.Fprintln(r.Stderr, words.Tournament(r.tournament))
	if r.tournament.Over() {
		advice := "To play more games, raise --games. To play it again, use another --db."
		if r.tournament.EarlyFinish != 0 || r.Settings.HasRoundCount() {
			advice = "To play it again, use another --db."
		}
		fmt.Fprintf(r.Stderr, "This run has already finished. These are the results saved in %s. %s\n",
			words.Sanitize(r.DB), advice)
		return nil
	}
	r.announce()
	defer r.Bar.End()
	defer clientBots.stop(ctx)
	group, ctx := errgroup.WithContext(ctx)
	playing, stop := context.WithCancel(ctx)
	defer stop()
	group.Go(func() error { return r.host.Play(playing, match.ID(r.tournament.ID), r.players()) })
	group.Go(func() error { return clientBots.supervise(playing) })
	var latest client.Tournament
	group.Go(func() (err error) {
		defer stop()
		latest, err = r.watch(ctx)
		return err
	})
	err := group.Wait()
	r.tournament = latest
	return err
}

// players returns the contestants that play in this process, by player ID.
func (r *run) players() map[string]localrun.Player {
	players := map[string]localrun.Player{}
	for i, contestant := range r.Contestants {
		if contestant.Client == nil {
			players[r.tournament.Roster[i].PlayerID] = r.bots.all[i]
		}
	}
	return players
}

func (r *run) announce() {
	t := r.tournament
	if t.Round > 0 && t.Settings.SPRT != nil {
		fmt.Fprintf(r.Stderr, "Resuming after %s.\n", words.Count(t.FinishedGameCount, "game"))
	} else if t.Round > 0 {
		fmt.Fprintf(r.Stderr, "Resuming after %d of %s.\n", t.FinishedGameCount, words.Count(t.GameCount, "game"))
	}
	if page := r.server.PageURL(); page != "" {
		fmt.Fprintln(r.Stderr, "Watch at", page+t.ID)
	}
	if r.DB == "" { // Print this now, because it cannot be printed after a crash.
		fmt.Fprintln(r.Stderr, "If the run stops early, resume it by adding --db", words.Sanitize(r.db.path))
	}
}

// watch shows the tournament's progress until it is over. It returns the latest snapshot, even with an error.
func (r *run) watch(ctx context.Context) (client.Tournament, error) {
	latest := r.tournament
	for t, err := range r.organizer().WatchTournament(ctx, latest.ID) {
		if err != nil {
			return latest, err
		}
		latest = t
		if t.Settings.SPRT != nil {
			r.Bar.Status(words.TestProgress(t))
			continue
		}
		label := fmt.Sprintf("%d/%d  %s", t.FinishedGameCount, t.GameCount, scores(t))
		r.Bar.Update(float64(t.FinishedGameCount)/float64(max(1, t.GameCount)), label)
	}
	return latest, nil
}

// scores returns the points of the two leaders or, in a gauntlet, of the program that is being tested.
func scores(t client.Tournament) string {
	if t.Settings.Format == client.Gauntlet {
		tested, _ := t.Standing(t.Comparisons[0].PlayerID)
		return shortScore(tested)
	}
	return shortScore(t.Standings[0]) + ", " + shortScore(t.Standings[1])
}

func shortScore(s client.Standing) string {
	return words.Abbreviate(s.Player.Name, 12) + " " + words.Points(s.Points)
}
