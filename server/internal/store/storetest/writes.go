package storetest

import (
	"errors"
	"reflect"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

func testPlayers(s *suite) {
	s.commit("n", signUp(ada))
	s.reopen()
	if got, err := s.store.Player(s.Context(), signUp(ada).Token); err != nil || *got != *ada {
		s.Errorf("got %+v, %v", got, err)
	}
	if _, err := s.store.Player(s.Context(), store.TokenHash{}); !errors.Is(err, store.ErrNotFound) {
		s.Errorf("an unknown token: %v", err)
	}
}

func testLog(s *suite) {
	g, create := s.create("g", waiting)
	join, move, resign := g.do(match.Join{By: bo}), g.move(1, 2), g.do(match.Resign{By: ada})
	s.commit("yy", create, join)
	s.commit("yy", move, resign)
	s.reopen()
	want := []match.Event{create.Event, join.Event, move.Event, resign.Event}
	for after := range 4 {
		if got := s.events("g", after); !reflect.DeepEqual(got, want[after:]) {
			s.Errorf("after %d: got %+v, want %+v", after, got, want[after:])
		}
	}
	if len(s.events("g", 4))+len(s.events("unknown", 0)) != 0 {
		s.Error("found events that were never stored")
	}
}

func testConditions(s *suite) {
	g, create := s.create("g", playing)
	rival := *g
	other, createOther := s.create("other", playing)
	unknown, _ := s.create("unknown", playing)
	s.commit("yy", create, createOther)

	first, second := g.move(0, 0), g.move(1, 1)
	resignation := rival.do(match.Resign{By: bo})
	s.commit("nynny", second, first, resignation, unknown.move(0, 0), other.move(0, 0))
	s.commit("ny", resignation, second)
	if got := s.events("g", 1); !reflect.DeepEqual(got, []match.Event{first.Event, second.Event}) {
		s.Errorf("the log holds %+v", got)
	}
	s.wantList(store.Query{Filter: store.OwnUnfinishedGames, Player: bo.ID}, "other", "g")
}

func testRequests(s *suite) {
	mine, theirs := store.Request{Player: ada.ID, ID: "any\x00 é"}, store.Request{Player: bo.ID, ID: "any\x00 é"}
	_, first := s.create("first", waiting, mine)
	_, repeat := s.create("repeat", waiting, mine)
	_, shared := s.create("shared", playing, theirs, mine)
	_, another := s.create("another", waiting, theirs)
	s.commit("ynny", first, repeat, shared, another)
	s.reopen()
	s.commit("n", repeat)
	for request, want := range map[store.Request]match.ID{mine: "first", theirs: "another", {Player: ada.ID, ID: "any"}: ""} {
		if got, err := s.store.Requested(s.Context(), request); got != want || errors.Is(err, store.ErrNotFound) != (want == "") {
			s.Errorf("%+v made %q, %v, want %q", request, got, err, want)
		}
	}
	s.wantList(store.Query{Filter: store.OwnGames, Player: ada.ID}, "another", "first")
}

func testOffer(s *suite) {
	g, create := s.create("g", playing)
	s.commit("yy", create, g.do(match.Resign{By: ada}))
	rival := *g
	_, mine := s.create("mine", waiting)
	_, theirs := s.create("theirs", waiting)
	mine.Offer = new(g.do(match.OfferRematch{By: ada, Next: "mine"}))
	theirs.Offer = new(rival.do(match.OfferRematch{By: bo, Next: "theirs"}))
	s.commit("yn", mine, theirs)
	if got := s.events("g", 2); !reflect.DeepEqual(got, []match.Event{mine.Offer.Event}) {
		s.Errorf("the log holds %+v", got)
	}
	s.wantList(store.Query{Filter: store.OwnGames, Player: ada.ID}, "mine", "g")
}

func testSeekers(s *suite) {
	seeker := func(p *match.Player, request string, since, lease time.Duration) store.Seeker {
		return store.Seeker{Player: p, RequestID: request, Rules: rules, Since: epoch.Add(since), Lease: epoch.Add(lease)}
	}
	wantQueue := func(at time.Duration, want ...store.Seeker) {
		s.Helper()
		if got, err := s.store.Seekers(s.Context(), epoch.Add(at)); err != nil || !reflect.DeepEqual(got, want) {
			s.Errorf("the queue is %+v, %v, want %+v", got, err, want)
		}
	}
	a, b, late := seeker(ada, "1", time.Second, time.Minute), seeker(bo, "1", 0, time.Hour), seeker(bo, "2", 2*time.Second, time.Hour)
	s.commit("yyy", store.Seek{Seeker: a}, store.Seek{Seeker: b}, store.Seek{Seeker: late})
	wantQueue(0, b, a, late)
	wantQueue(time.Minute, b, late)
	a.Lease = b.Lease
	s.commit("y", store.Seek{Seeker: a})
	wantQueue(time.Minute, b, a, late)

	_, withLeaver := s.create("with a leaver", playing, a.Request(), late.Request())
	_, pair := s.create("pair", playing, a.Request(), b.Request())
	withLeaver.Paired, pair.Paired = true, true
	s.commit("ynyn", store.Unseek{Request: late.Request(), Now: epoch}, withLeaver, pair, store.Seek{Seeker: a})
	wantQueue(0)

	s.commit("yy", store.Seek{Seeker: late}, store.Unseek{Now: epoch.Add(2 * time.Hour)})
	wantQueue(0)
}

func testPurge(s *suite) {
	request := store.Request{Player: ada.ID, ID: "1"}
	_, live := s.create("live", playing)
	newer, createNewer := s.create("newer", playing)
	older, createOlder := s.create("older", playing, request)
	s.commit("yyyyyy", live, createNewer, newer.move(0, 0), newer.do(match.Resign{By: bo}), createOlder, older.do(match.Resign{By: bo}))
	mine := store.Query{Filter: store.OwnGames, Player: ada.ID}

	all := store.Purge{Before: epoch.Add(1000 * time.Hour), Limit: 1}
	s.commit("ny", store.Purge{Before: older.Updated, Limit: 9}, all)
	s.wantList(mine, "newer", "live")
	_, again := s.create("again", playing, request) // in the place of the one deleted
	s.commit("ynyn", all, older.do(match.OfferRematch{By: ada, Next: "next"}), again, all)
	s.wantList(mine, "again", "live")
	if len(s.events("older", 0)) != 0 || len(s.events("again", 0)) != 1 {
		s.Error("a deleted game has left events behind")
	}
}
