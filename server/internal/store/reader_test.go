package store_test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

func TestLists(t *testing.T) {
	onEachStore(t, func(s *suite) {
		add := func(id match.ID, listed bool, listing store.Listing, changes ...store.Listing) {
			g, create := s.create(id, listing)
			create.Creations[0].Listed = listed
			s.commit("y", create)
			for _, change := range changes {
				s.commit("y", g.append(&change))
			}
		}
		add("private", false, store.Listing{X: "ada", Phase: store.Open})
		add("open", true, store.Listing{O: "ada", Phase: store.Open})
		add("reserved", true, store.Listing{X: "ada", Phase: store.Reserved})
		add("joined", true, store.Listing{O: "ada", Phase: store.Open}, store.Listing{X: "bo", Phase: store.Playing})
		add("ended", true, store.Listing{X: "ada", Phase: store.Open},
			store.Listing{O: "bo", Phase: store.Playing}, store.Listing{Phase: store.Over})
		add("alone", true, store.Listing{X: "bo", O: "bo", Phase: store.Playing})
		add("unlisted", false, playing)

		s.wantList(store.OpenGames, "", "open")
		s.wantList(store.LiveGames, "", "alone", "joined")
		s.wantList(store.OwnGames, "ada", "unlisted", "ended", "joined", "reserved", "open", "private")
		s.wantList(store.OwnGames, "bo", "unlisted", "alone", "ended", "joined")
		s.wantList(store.OwnUnfinishedGames, "bo", "unlisted", "alone", "joined")
		s.wantList(store.OwnGames, "")
		for player, want := range map[string]store.GameCounts{
			"ada": {All: 6, Unfinished: 5}, "bo": {All: 4, Unfinished: 3}, "nobody": {},
		} {
			must.Equal(s, "the games of "+player, must.Do(s.reader.CountGames(s.Context(), player))(s), want)
		}
		must.Equal(s, "all unfinished games", must.Do(s.reader.CountUnfinished(s.Context()))(s), 6)
	})
}

func TestHeads(t *testing.T) {
	onEachStore(t, func(s *suite) {
		long, createLong := s.create("long", playing)
		short, createShort := s.create("short", playing)
		s.commit("yyy", createLong, createShort, long.append(nil))
		heads, err := s.reader.Heads(s.Context(), []match.ID{"short", "unknown", "long"})
		want := map[match.ID]store.Head{"long": long.head, "short": short.head}
		if err != nil || !maps.Equal(heads, want) {
			s.Errorf("got %v, %v, want %v", heads, err, want)
		}
		for id, want := range map[match.ID]bool{"long": true, "unknown": false} {
			if got, err := s.reader.HasGame(s.Context(), id); got != want || err != nil {
				s.Errorf("Has(%s): got %v, %v, want %v", id, got, err, want)
			}
		}
	})
}

func TestDue(t *testing.T) {
	onEachStore(t, func(s *suite) {
		wantDue := func(at time.Duration, want ...match.ID) {
			s.Helper()
			if got := s.ids(s.reader.DueGames(s.Context(), epoch.Add(at))); !slices.Equal(got, want) {
				s.Errorf("due after %v: got %q, want %q", at, got, want)
			}
		}
		postpone := func(id match.ID, version int) store.Write {
			return store.WriteOf(store.PostponeGame(id, version, epoch.Add(time.Hour)))
		}
		_, createOpen := s.create("open", store.Listing{Due: after(24 * time.Hour)})
		live, createLive := s.create("live", playing)
		solo, createSolo := s.create("solo", playing)
		s.commit("yyyy", createOpen, createLive, createSolo,
			solo.append(&store.Listing{Phase: store.Playing, Due: after(3 * time.Second)}))
		s.reopen()
		wantDue(0)
		wantDue(5*time.Second, "solo")
		wantDue(24*time.Hour, "solo", "live", "open")

		s.commit("yy", postpone("solo", 1), postpone("live", 1))
		wantDue(time.Hour-time.Microsecond, "solo")
		wantDue(time.Hour, "solo", "live")

		s.commit("yy", live.end(0), postpone("live", 2))
		wantDue(24*time.Hour, "solo", "open")
		if ended, err := s.reader.GamesEndedBefore(s.Context(), epoch.Add(time.Second), 0, 9); len(ended) != 1 {
			s.Errorf("after postponing a finished game: got ended games %v, %v, want one game", ended, err)
		}
	})
}

func TestGapLongerThanToleranceIsOutage(t *testing.T) {
	onEachStore(t, func(s *suite) {
		// commitAfter commits as if the previous commit had happened at last, and returns the outages.
		commitAfter := func(last time.Time, tolerance time.Duration) match.Outages {
			s.reopen()
			s.exec(`UPDATE heartbeat SET at_us = $1`, last.UnixMicro())
			_, err := s.store.Commit([]store.Write{{}}, tolerance)
			s.ok(err)
			outages, err := s.reader.Outages(s.Context())
			s.ok(err)
			return outages
		}
		began := time.Now().Truncate(time.Microsecond)
		hourAgo := began.Add(-time.Hour)
		if got := commitAfter(hourAgo, 2*time.Hour); len(got) != 0 {
			s.Errorf("gap within the tolerance: got %v, want no outages", got)
		}
		got := commitAfter(hourAgo, time.Minute)
		last, err := s.reader.LastOutageEnd(s.Context())
		if len(got) != 1 || !got[0].From.Equal(hourAgo) || got[0].To.Before(began) || !last.Equal(got[0].To) {
			s.Fatalf("gap over the tolerance: got %v, ending at %v (%v), want one outage from %v until now",
				got, last, err, hourAgo)
		}

		halfHourAgo := began.Add(-time.Hour / 2)
		s.exec(`UPDATE outages SET to_us = $1`, halfHourAgo.UnixMicro())
		extended := commitAfter(halfHourAgo, time.Minute)
		if len(extended) != 1 || !extended[0].From.Equal(hourAgo) || extended[0].To.Before(began) {
			s.Fatalf("gap directly after an outage: got %v, want one outage from %v until now", extended, hourAgo)
		}

		// If the system clock was ahead, outages in the future must be removed, but a real outage must be kept.
		tomorrow := began.Add(24 * time.Hour)
		s.exec(`UPDATE outages SET to_us = $1`, began.Add(time.Hour).UnixMicro())
		s.exec(`INSERT INTO outages VALUES ($1, $2)`, began.Add(2*time.Hour).UnixMicro(), tomorrow.UnixMicro())
		got = commitAfter(tomorrow, time.Minute)
		if len(got) != 1 || !got[0].From.Equal(hourAgo) || got[0].To.Before(began) || got[0].To.After(time.Now()) {
			s.Errorf("after the system clock was set back: got %v, want one outage from %v until now", got, hourAgo)
		}
	})
}

func TestIdleCommitKeepsHeartbeatInMemory(t *testing.T) {
	onEachStore(t, func(s *suite) {
		ctx := s.Context()
		nothing := store.Write{Conditions: []store.Condition{store.DeadlineIsNear(time.Now())}}
		durable := func() time.Time {
			var at int64
			s.ok(s.reader.DB.QueryRowContext(ctx, `SELECT at_us FROM heartbeat`).Scan(&at))
			return time.UnixMicro(at)
		}
		lately := time.Now().Add(-20 * time.Second).Truncate(time.Microsecond)
		s.exec(`UPDATE heartbeat SET at_us = $1`, lately.UnixMicro())
		s.commit("n", nothing)
		must.Equal(s, "the durable heartbeat after an idle commit", durable(), lately)

		// The gap is within the tolerance only if the in-memory heartbeat is taken into account.
		must.Do(s.store.Commit([]store.Write{nothing}, 19*time.Second))(s)
		must.Equal(s, "the outages", must.Do(s.reader.Outages(ctx))(s), nil)

		s.exec(`UPDATE heartbeat SET at_us = $1`, lately.Add(-time.Minute).UnixMicro())
		s.commit("n", nothing)
		if !durable().After(lately) {
			s.Errorf("durable heartbeat over a minute old: got %v after an idle commit, want it renewed", durable())
		}
	})
}

func TestNextDue(t *testing.T) {
	onEachStore(t, func(s *suite) {
		next := func() int64 { return must.Do(s.reader.NextDue(s.Context()))(s).UnixMicro() }
		isNear := func(now time.Duration) store.Write {
			return store.Write{Conditions: []store.Condition{store.DeadlineIsNear(epoch.Add(now))}}
		}
		must.Equal(s, "the time in an empty store", next(), store.Never)
		game, created := s.create("game", playing)
		s.commit("ynyyn", created,
			isNear(-10*time.Minute), isNear(-9*time.Minute), isNear(time.Minute), isNear(time.Hour))
		must.Equal(s, "the time with a game", next(), playing.Due)
		s.commit("yn", game.end(0), isNear(0))
		must.Equal(s, "the time after the game has ended", next(), store.Never)
		s.commit("y", store.WriteOf(store.InsertCancellation(store.Request{Player: "p", ID: "r"}, epoch)))
		s.commit("y", store.WriteOf(store.DeleteExpiredCancellations(epoch.Add(-time.Second))))
		must.Equal(s, "the time with a cancellation", next(), epoch.UnixMicro())
		must.Equal(s, "whether it has expired", must.Do(s.reader.HasExpiredCancellations(s.Context(), epoch))(s), true)
		s.commit("y", store.WriteOf(store.DeleteExpiredCancellations(epoch)))
		must.Equal(s, "the time after the cancellation is deleted", next(), store.Never)
		s.commit("y", store.WriteOf(store.InsertPendingResult(store.PendingResult{Tournament: "t", Game: "game"})))
		must.Equal(s, "the time with a pending result", next(), 0)
	})
}

func TestErrorClassification(t *testing.T) {
	onEachStore(t, func(s *suite) {
		canceledCtx, cancel := context.WithCancel(s.Context())
		cancel()
		_, cancelErr := s.reader.DueGames(canceledCtx, epoch)
		_, scanErr := store.Query(s.Context(), s.reader, func(n *int) []any { return []any{n} }, `SELECT 'no number'`)
		s.exec(`ALTER TABLE ephemeral RENAME TO away`)
		_, readErr := s.reader.EphemeralValue(s.Context(), key("k", "n"))
		_, writeErr := s.store.Commit([]store.Write{store.WriteOf(store.DeleteEphemeral(key("k", "n")))}, time.Hour)
		closed := s.reader
		s.reopen()
		_, closedErr := closed.DueGames(s.Context(), epoch)

		kinds := []error{context.Canceled, store.ErrDamaged, store.ErrUnavailable, store.ErrNewer, store.ErrConflict}
		for _, tt := range []struct{ got, want error }{
			{cancelErr, context.Canceled},
			{scanErr, store.ErrDamaged},
			{readErr, store.ErrUnavailable},
			{writeErr, store.ErrUnavailable},
			{closedErr, store.ErrUnavailable},
		} {
			for _, kind := range kinds {
				if errors.Is(tt.got, kind) != errors.Is(tt.want, kind) {
					s.Errorf("got %v, want only %v", tt.got, tt.want)
				}
			}
		}
	})
}
