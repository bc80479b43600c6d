package store_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

func TestALogReadsBackFromAnyHead(t *testing.T) {
	onEachStore(t, func(s *suite) {
		g, create := s.create("g", playing)
		s.commit("yy", create, g.append(nil))
		s.commit("yy", g.append(nil), g.end(0))
		s.reopen()
		s.wantEvents(store.Head{Game: "g"}, g.events)
		for i, e := range g.events {
			s.wantEvents(store.Head{Game: "g", Version: i + 1, Tag: e.Tag}, g.events[i+1:])
		}
		s.wantEvents(store.Head{Game: "unknown"}, nil)
		for _, lost := range []store.Head{{Game: "g", Version: 2, Tag: 7}, {Game: "g", Version: 5}, {Game: "unknown", Version: 1}} {
			if _, err := s.reader.Events(s.Context(), lost); !errors.Is(err, store.ErrConflict) {
				s.Errorf("after %+v: %v", lost, err)
			}
		}
	})
}

func TestAnAppendMustFollowTheLastEvent(t *testing.T) {
	onEachStore(t, func(s *suite) {
		g, create := s.create("g", playing)
		rival := *g
		other, createOther := s.create("other", playing)
		unknown, _ := s.create("unknown", playing)
		s.commit("yy", create, createOther)

		first, second := g.append(nil), g.append(nil)
		resignation := rival.end(0)
		s.commit("nynny", second, first, resignation, unknown.append(nil), other.append(nil))
		// The rival's next has the right number, but follows an event that was never stored.
		afterLostEvent := rival.append(nil)
		s.commit("n", afterLostEvent)
		s.reopen()
		s.commit("nny", resignation, afterLostEvent, second)
		s.wantEvents(store.Head{Game: "g"}, g.events)
		s.wantList(store.OwnUnfinishedGames, "bo", "other", "g")
	})
}

func key(kind, name string) store.Key { return store.Key{Kind: kind, Name: []byte(name)} }

func TestClaims(t *testing.T) {
	onEachStore(t, func(s *suite) {
		a, b, sameName := key("k", "any\x00 é"), key("k", "any"), key("other", "any")
		const odd = `'); "名前" \`
		take := func(k store.Key, value string) store.Write {
			return store.Write{Unclaimed: []store.Key{k}, Claims: []store.Claim{{Key: k, Value: value}}}
		}
		s.commit("ynyy", take(a, odd), take(a, "second"), take(b, "b"), take(sameName, "c"))
		s.reopen()
		s.commit("ny", take(a, "third"), store.Write{Claims: []store.Claim{{Key: b, Value: "replaced"}}})
		want := []store.Claim{{Key: b, Value: "replaced"}, {Key: a, Value: odd}}
		if got, err := s.reader.Claims(s.Context(), "k"); err != nil || !reflect.DeepEqual(got, want) {
			s.Errorf("the claims are %+v, %v", got, err)
		}

		releaseBoth := store.Write{Claimed: []store.Key{a, b}, Releases: []store.Key{a, b}}
		s.commit("ynyn", releaseBoth, releaseBoth, take(a, "again"), releaseBoth)
		s.wantValue(a, "again")
		s.wantValue(b, "")
		s.wantValue(sameName, "c")
	})
}

func TestAWriteIsAllOrNothing(t *testing.T) {
	onEachStore(t, func(s *suite) {
		held, free := key("k", "held"), key("k", "free")
		g, create := s.create("g", playing)
		other, createOther := s.create("other", playing)
		s.commit("yyy", create, createOther, store.Write{Claims: []store.Claim{{Key: held, Value: "v"}}})
		before := *g

		_, whole := s.create("made", playing)
		whole.Unclaimed, whole.Claimed = []store.Key{free}, []store.Key{held}
		whole.Appends = []store.Append{g.end(0).Appends[0], other.append(nil).Appends[0]}
		whole.Claims, whole.Releases = []store.Claim{{Key: free, Value: "w", Game: "made"}}, []store.Key{held}
		taken, missing, behind := whole, whole, whole
		taken.Unclaimed = []store.Key{free, held}
		missing.Claimed = []store.Key{held, free}
		behind.Appends = []store.Append{whole.Appends[0], other.append(nil).Appends[0]}
		s.commit("nnn", taken, missing, behind)
		s.wantEvents(before.head, nil)
		s.wantValue(free, "")
		s.wantValue(held, "v")
		s.wantList(store.LiveGames, "", "other", "g")

		s.commit("yn", whole, whole)
		s.wantEvents(before.head, g.events[1:])
		s.wantValue(free, "w")
		s.wantValue(held, "")
		s.wantList(store.LiveGames, "", "made", "other")
	})
}

func TestADeletionLeavesNothingBehind(t *testing.T) {
	onEachStore(t, func(s *suite) {
		wantEnded := func(before time.Duration, limit int, want ...match.ID) {
			s.Helper()
			if got := s.ids(s.reader.Ended(s.Context(), epoch.Add(before), 0, limit)); !reflect.DeepEqual(got, want) {
				s.Errorf("ended before %v: %q, want %q", before, got, want)
			}
		}
		request, player := key("request", "1"), key("player", "1")
		_, live := s.create("live", playing)
		newer, createNewer := s.create("newer", playing)
		older, createOlder := s.create("older", playing)
		createOlder.Claims = []store.Claim{{Key: request, Value: "older", Game: "older"}, {Key: player, Value: "ada"}}
		s.commit("yyyyyy", live, createNewer, newer.end(2*time.Second), createOlder, older.end(time.Second), older.append(nil))
		wantEnded(time.Second, 9)
		wantEnded(1000*time.Hour, 1, "older")
		wantEnded(1000*time.Hour, 9, "older", "newer")

		again, createAgain := s.create("again", playing) // SQLite gives it the row of the one deleted.
		s.commit("yny", store.Write{Deletions: []match.ID{"older", "unknown"}}, older.append(nil), createAgain)
		s.wantList(store.OwnGames, "ada", "again", "newer", "live")
		s.wantEvents(store.Head{Game: "older"}, nil)
		s.wantEvents(store.Head{Game: "again"}, again.events)
		s.wantValue(request, "")
		s.wantValue(player, "ada")
	})
}

func TestAClaimCanBeChangedOnConditionOfItsValue(t *testing.T) {
	onEachStore(t, func(s *suite) {
		key, other := store.Key{Kind: "k", Name: []byte{0, 255}}, store.Key{Kind: "k", Name: []byte{1}}
		swap := func(from, to string) store.Write {
			return store.Write{Unchanged: []store.Claim{{Key: key, Value: from}}, Claims: []store.Claim{{Key: key, Value: to}}}
		}
		s.commit("nyyn", swap("", "a"), store.Write{Claims: []store.Claim{{Key: key, Value: "a"}, {Key: other, Value: "z"}}}, swap("a", "b"), swap("a", "c"))
		among, err := s.reader.ClaimsAmong(s.Context(), "k", [][]byte{key.Name, {2}})
		s.ok(err)
		first, err := s.reader.ClaimsAfter(s.Context(), store.Key{Kind: "k"}, 1)
		s.ok(err)
		rest, err := s.reader.ClaimsAfter(s.Context(), key, 9)
		s.ok(err)
		if got := slices.Concat(among, first, rest); len(got) != 3 || got[0].Value+got[1].Value+got[2].Value != "bbz" {
			s.Errorf("got %+v", got)
		}
	})
}

func TestAnAmendmentOutdatesEveryHead(t *testing.T) {
	onEachStore(t, func(s *suite) {
		l, create := s.create("game", playing)
		early := l.head
		s.commit("yy", create, l.append(nil))
		amend := func(head store.Head) store.Write {
			return store.Write{Amendments: []store.Amendment{{Head: head, Tag: 7, Details: []store.Detail{{Version: 1, Text: "new"}}}}}
		}
		s.commit("nynn", amend(early), amend(l.head), amend(l.head), l.append(nil))
		if _, err := s.reader.Events(s.Context(), early); !errors.Is(err, store.ErrConflict) {
			s.Errorf("reading on from before: %v", err)
		}
		want := l.events[:2]
		want[0].Detail, want[0].Tag, want[1].Tag = "new", 7, 7
		s.wantEvents(store.Head{Game: "game"}, want)
		if details, err := s.reader.Details(s.Context(), "game"); err != nil || !slices.Equal(details, []store.Detail{{Version: 1, Text: "new"}}) {
			s.Errorf("the details are %v, %v", details, err)
		}
	})
}
