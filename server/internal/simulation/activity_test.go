package simulation

import (
	"log/slog"
	"strings"
	"testing"
	"time"
)

func TestActivityIsLoggedOnlyForActiveMinutes(t *testing.T) {
	t.Parallel()
	withDatabase(t, false, func(db *database) {
		var log strings.Builder
		db.log = slog.New(slog.NewTextHandler(&log, nil))
		s := db.newServer()
		s.newGame(time.Second, 3)
		s.newGame(time.Hour, 2)
		time.Sleep(5 * time.Minute)
		s.stop()
		const want = "games_created=2 moves=5 games_ended=1"
		if got := log.String(); strings.Count(got, "\n") != 1 || !strings.Contains(got, want) {
			t.Errorf("got log %q, want one line that contains %q", got, want)
		}
	})
}
