package storetest

import (
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// wantList reads a list two at a time.
func (s *suite) wantList(q store.Query, want ...match.ID) {
	s.Helper()
	var got []match.ID
	for q.Limit = 2; ; {
		page, err := s.store.List(s.Context(), q)
		s.ok(err)
		if len(page) == 0 || len(page) > q.Limit {
			break
		}
		for _, e := range page {
			got, q.Before = append(got, e.ID), e.Cursor
		}
	}
	if !slices.Equal(got, want) {
		s.Errorf("list %d of %q = %q, want %q", q.Filter, q.Player, got, want)
	}
}

func testLists(s *suite) {
	add := func(id match.ID, listed bool, seats match.Seats, invited string, commands ...match.Command) {
		g, create := s.create(id, match.Setup{Rules: rules, Listed: listed, Seats: seats, Invited: invited})
		s.commit("y", create)
		for _, c := range commands {
			s.commit("y", g.do(c))
		}
	}
	add("private", false, match.Seats{X: ada}, "")
	add("open", true, match.Seats{O: ada}, "")
	add("reserved", true, match.Seats{X: ada}, bo.ID)
	add("joined", true, match.Seats{O: ada}, "", match.Join{By: bo})
	add("ended", true, playing.Seats, "", match.Resign{By: bo})
	add("alone", true, match.Seats{X: bo, O: bo}, "")
	add("unlisted", false, playing.Seats, "")

	s.wantList(store.Query{Filter: store.OpenGames}, "open")
	s.wantList(store.Query{Filter: store.LiveGames}, "alone", "joined")
	s.wantList(store.Query{Filter: store.OwnGames, Player: ada.ID}, "unlisted", "ended", "joined", "reserved", "open", "private")
	s.wantList(store.Query{Filter: store.OwnGames, Player: bo.ID}, "unlisted", "alone", "ended", "joined")
	s.wantList(store.Query{Filter: store.OwnUnfinishedGames, Player: bo.ID}, "unlisted", "alone", "joined")
	for player, want := range map[string]int{ada.ID: 5, bo.ID: 3, "nobody": 0, "": 6} {
		if got, err := s.store.CountUnfinished(s.Context(), player); got != want {
			s.Errorf("%q has %d unfinished games (%v), want %d", player, got, err, want)
		}
	}
}

func testDue(s *suite) {
	wantDue := func(at time.Duration, limit int, want ...match.ID) {
		s.Helper()
		if got, err := s.store.Due(s.Context(), epoch.Add(at), limit); err != nil || !slices.Equal(got, want) {
			s.Errorf("due after %v: %q, %v, want %q", at, got, err, want)
		}
	}
	_, createOpen := s.create("open", waiting)
	live, createLive := s.create("live", playing)
	solo, createSolo := s.create("solo", match.Setup{Rules: rules, Seats: match.Seats{X: ada, O: match.Computer(bot.Easy)}})
	s.commit("yyyy", createOpen, createLive, createSolo, solo.move(0, 0))
	s.reopen()
	wantDue(0, 9)
	wantDue(5*time.Second, 9, "solo")
	wantDue(24*time.Hour, 9, "solo", "live", "open")
	wantDue(24*time.Hour, 2, "solo", "live")

	later := epoch.Add(time.Hour)
	s.commit("ny", store.Postpone{Game: "solo", Version: 1, Due: later}, store.Postpone{Game: "live", Version: 1, Due: later})
	wantDue(time.Hour-time.Microsecond, 9, "solo")
	wantDue(time.Hour, 9, "solo", "live")

	s.commit("yn", live.do(match.Resign{By: bo}), store.Postpone{Game: "live", Version: 2, Due: later})
	wantDue(24*time.Hour, 9, "solo", "open")
}
