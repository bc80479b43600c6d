package store_test

import (
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

func TestLogIsReadableFromAnyHead(t *testing.T) {
	onEachStore(t, func(s *suite) {
		g, create := s.create("g", playing)
		s.commit("yy", create, g.append(nil))
		s.commit("yy", g.append(nil), g.end(0))
		s.reopen()
		s.wantEvents(store.Head{ID: "g"}, g.events)
		for i, e := range g.events {
			s.wantEvents(store.Head{ID: "g", Version: i + 1, Tag: e.Tag}, g.events[i+1:])
		}
		s.wantEvents(store.Head{ID: "unknown"}, nil)
		missing := []store.Head{{ID: "g", Version: 2, Tag: 7}, {ID: "g", Version: 5}, {ID: "unknown", Version: 1}}
		for _, head := range missing {
			if _, err := s.reader.Events(s.Context(), head); !errors.Is(err, store.ErrConflict) {
				s.Errorf("after %+v: got %v, want %v", head, err, store.ErrConflict)
			}
		}
	})
}

func TestAppendMustFollowLastEvent(t *testing.T) {
	onEachStore(t, func(s *suite) {
		g, create := s.create("g", playing)
		fork := *g
		other, createOther := s.create("other", playing)
		unknown, _ := s.create("unknown", playing)
		s.commit("yy", create, createOther)

		first, second := g.append(nil), g.append(nil)
		resignation := fork.end(0)
		s.commit("nynny", second, first, resignation, unknown.append(nil), other.append(nil))
		// The fork's next event has the right version, but follows an event that was never stored.
		afterLostEvent := fork.append(nil)
		s.commit("n", afterLostEvent)
		s.reopen()
		s.commit("nny", resignation, afterLostEvent, second)
		s.wantEvents(store.Head{ID: "g"}, g.events)
		s.wantList(store.OwnUnfinishedGames, "bo", "other", "g")
	})
}

func key(kind, name string) store.EphemeralKey {
	return store.EphemeralKey{Kind: kind, Name: []byte(name)}
}

func put(k store.EphemeralKey, value string) store.Change {
	return store.PutEphemeral(store.Ephemeral{EphemeralKey: k, Value: value})
}

// writeIf returns a write with one condition and the given changes.
func writeIf(c store.Condition, changes ...store.Change) store.Write {
	return store.Write{Conditions: []store.Condition{c}, Changes: changes}
}

func TestEphemeralRecords(t *testing.T) {
	onEachStore(t, func(s *suite) {
		a, b, sameName := key("k", "any\x00\xff é"), key("k", "any"), key("other", "any")
		const odd = `'); "名前" \ $1 \x41`
		leased := store.Ephemeral{EphemeralKey: b, Lease: 7, Value: "2"}
		s.commit("yy", store.WriteOf(put(a, odd), put(b, "1"), put(sameName, "c")),
			store.WriteOf(store.PutEphemeral(leased)))
		s.reopen()
		want := []store.Ephemeral{leased, {EphemeralKey: a, Value: odd}}
		ctx := s.Context()
		must.Equal(s, "the records", must.Do(s.reader.Ephemerals(ctx, "k"))(s), want)
		must.Equal(s, "some records", must.Do(s.reader.EphemeralsAmong(ctx, "k", [][]byte{a.Name, {2}}))(s), want[1:])
		must.Equal(s, "the leases", must.Do(s.reader.LeasesWithRecords(ctx))(s), []int32{7})
		s.commit("y", store.WriteOf(store.DeleteLeaseRecords(7)))
		must.Equal(s, "the records without a lease", must.Do(s.reader.Ephemerals(ctx, "k"))(s), want[1:])

		take := writeIf(store.EphemeralExists(a), store.DeleteEphemeral(a))
		s.commit("yn", take, take)
		s.wantValue(a, "")
		s.wantValue(sameName, "c")
	})
}

func TestWriteIsAtomic(t *testing.T) {
	onEachStore(t, func(s *suite) {
		held, free := key("k", "held"), key("k", "free")
		g, create := s.create("g", playing)
		other, createOther := s.create("other", playing)
		s.commit("yyy", create, createOther, store.WriteOf(put(held, "v")))
		before := *g

		_, whole := s.create("made", playing)
		whole.Require(store.EphemeralExists(held))
		whole.Appends = []store.Append{g.end(0).Appends[0], other.append(nil).Appends[0]}
		whole.Add(put(free, "w"), store.DeleteEphemeral(held))
		firstFails, lastFails, behind := whole, whole, whole
		firstFails.Conditions = []store.Condition{store.EphemeralExists(free), store.EphemeralExists(held)}
		lastFails.Conditions = []store.Condition{store.EphemeralExists(held), store.EphemeralExists(free)}
		behind.Appends = []store.Append{whole.Appends[0], other.append(nil).Appends[0]}
		s.commit("nnn", firstFails, lastFails, behind)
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

func TestDeletingGameRemovesAllItsRows(t *testing.T) {
	onEachStore(t, func(s *suite) {
		wantEnded := func(before time.Duration, limit int, want ...match.ID) {
			s.Helper()
			got := s.ids(s.reader.GamesEndedBefore(s.Context(), epoch.Add(before), 0, limit))
			if !reflect.DeepEqual(got, want) {
				s.Errorf("ended before %v: got %q, want %q", before, got, want)
			}
		}
		request := store.Request{Player: "ada", ID: "any\x00/é"}
		_, live := s.create("live", playing)
		newer, createNewer := s.create("newer", playing)
		older, createOlder := s.create("older", playing)
		createOlder.Add(store.InsertGameRequest(request, "older"))
		s.commit("yyyyyy", live, createNewer, newer.end(2*time.Second),
			createOlder, older.end(time.Second), older.append(nil))
		s.commit("n", writeIf(store.GameRequestIsNew(request)))
		outcome := must.Do(s.reader.OutcomeOfRequest(s.Context(), request))(s)
		must.Equal(s, "the game of the request", outcome.Game, "older")
		wantEnded(time.Second, 9)
		wantEnded(1000*time.Hour, 1, "older")
		wantEnded(1000*time.Hour, 9, "older", "newer")

		again, createAgain := s.create("again", playing) // SQLite reuses the deleted game's row ID for this game.
		s.commit("yny", store.Write{Deletions: []match.ID{"older", "unknown"}}, older.append(nil), createAgain)
		s.wantList(store.OwnGames, "ada", "again", "newer", "live")
		s.wantEvents(store.Head{ID: "older"}, nil)
		s.wantEvents(store.Head{ID: "again"}, again.events)
		s.commit("y", writeIf(store.GameRequestIsNew(request)))
	})
}
