package tournament

import (
	"context"
	"iter"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
)

// spectateLadder yields the changes in a ladder, of which first is a snapshot that c has read. It watches without the
// user's player key, because a ladder pairs every entrant who has a stream open. If first shows something that only the
// organizer can see, it reads each snapshot again with c.
func spectateLadder(
	ctx context.Context, r *remote.Remote, c *client.Client, first client.Tournament,
) iter.Seq2[client.Tournament, error] {
	return func(yield func(client.Tournament, error) bool) {
		dialer := &dial.Dialer{Route: r.Dialer.Route, OnConnection: r.Dialer.OnConnection}
		defer dialer.Close()
		anonymous, err := dialer.Dial(ctx, "")
		if err != nil {
			yield(client.Tournament{}, err)
			return
		}
		seesMore := len(first.Roster) > 0 || len(first.Settings.Openings) > 0
		for t, err := range anonymous.WatchTournament(ctx, first.ID) {
			if err == nil && seesMore {
				t, err = c.Tournament(ctx, first.ID)
			}
			if !yield(t, err) || err != nil || t.Over() {
				return
			}
		}
	}
}
