package store_test

import (
	"errors"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// addTournament stores an open tournament, with one entry in its roster for each entrant, in order.
func (s *suite) addTournament(id match.ID, organizer string, listed bool, entrants ...string) {
	setup := tournament.Setup{
		Organizer: match.Player{ID: organizer}, Settings: tournament.Settings{Listed: listed}, Created: epoch,
	}
	var w store.Write
	for i, player := range entrants {
		setup.Roster = append(setup.Roster, tournament.RosterEntry{Name: "the place of " + player})
		w.Add(store.InsertEntrant(store.Entrant{
			Tournament: id, TournamentCreated: epoch, Player: player, RosterIndex: i + 1, Active: true,
		}))
	}
	w.Add(store.InsertTournament(id, setup)...)
	w.AppendToTournament(store.Head{ID: id}, store.Event{Tag: 1, Detail: "first"})
	s.commit("y", w)
}

func setStatus(id match.ID, status tournament.Status) store.Write {
	return store.WriteOf(store.UpdateTournament(id, tournament.Progress{Status: status}, epoch))
}

// wantTournaments checks a list of tournaments, which it reads in pages of two.
func (s *suite) wantTournaments(player string, want ...match.ID) {
	s.Helper()
	var got []match.ID
	for page := (store.TournamentPage{Player: player, Limit: 2}); ; {
		summaries, next, err := s.reader.ListTournaments(s.Context(), page)
		s.ok(err)
		for _, summary := range summaries {
			got = append(got, summary.ID)
		}
		if page.After = next; next.ID == "" {
			break
		}
	}
	must.Equal(s, "the tournaments of "+player, got, want)
}

func TestTournamentAppendMustFollowLastEvent(t *testing.T) {
	onEachStore(t, func(s *suite) {
		s.addTournament("t", "ada", false)
		events := []store.Event{
			{Tag: 1, Detail: "first"}, {Tag: -2, At: after(0), Detail: `"\u0000'`}, {Tag: 3, Detail: "third"},
		}
		add := func(version int, tag int32, e store.Event) (w store.Write) {
			w.AppendToTournament(store.Head{ID: "t", Version: version, Tag: tag}, e)
			return w
		}
		s.commit("nnyny", add(1, 7, events[1]), add(2, -2, events[2]),
			add(1, 1, events[1]), add(1, 1, events[2]), add(2, -2, events[2]))
		read := func(version int, tag int32) ([]store.Event, error) {
			return s.reader.TournamentEvents(s.Context(), store.Head{ID: "t", Version: version, Tag: tag}, 2)
		}
		must.Equal(s, "the first two events", must.Do(read(0, 0))(s), events[:2])
		must.Equal(s, "the two after the first", must.Do(read(1, 1))(s), events[1:])
		if _, err := read(2, 7); !errors.Is(err, store.ErrConflict) {
			s.Errorf("after an event that was never stored: got %v, want %v", err, store.ErrConflict)
		}

		postpone := func(version int) store.Write {
			return store.WriteOf(store.PostponeTournament(store.Head{ID: "t", Version: version}, epoch.Add(time.Hour)))
		}
		for version, want := range [][]match.ID{{"t"}, {"t"}, {"t"}, nil} {
			s.commit("y", postpone(version))
			must.Equal(s, "the due tournaments", must.Do(s.reader.DueTournaments(s.Context(), epoch))(s), want)
		}
	})
}

func TestListTournaments(t *testing.T) {
	onEachStore(t, func(s *suite) {
		s.addTournament("a", "ada", true, "bo")
		s.addTournament("b", "ada", false, "ada", "bo")
		s.addTournament("c", "bo", true, "ada")
		s.addTournament("d", "cy", true)
		s.addTournament("e", "cy", false, "ada")
		s.wantTournaments("", "d", "c", "a")
		s.wantTournaments("ada", "e", "c", "b", "a")
		s.wantTournaments("nobody")

		s.commit("y", setStatus("c", tournament.Running))
		for range 4 {
			id := must.Do(s.reader.TournamentToErase(s.Context(), "ada"))(s)
			s.commit("y", store.WriteOf(store.EraseFromTournament(id, "ada")...))
		}
		must.Equal(s, "the next to erase", must.Do(s.reader.TournamentToErase(s.Context(), "ada"))(s), "")
		s.wantTournaments("ada")
		s.wantTournaments("bo", "c", "b", "a")
		s.wantRows(`SELECT tournament FROM roster WHERE name = 'the place of ada' ORDER BY 1`,
			[]string{"b"}, []string{"e"})
	})
}

func TestUsageCountsOrganizersOtherUnfinishedTournaments(t *testing.T) {
	onEachStore(t, func(s *suite) {
		organizers := map[match.ID]string{"a": "ada", "b": "ada", "over": "ada", "this": "ada", "other": "bo"}
		for id, organizer := range organizers {
			s.addTournament(id, organizer, false)
			s.commit("y", store.WriteOf(store.SetUsage(id, store.Usage{Games: 10, ComputerGames: 3})))
		}
		s.commit("yy", setStatus("b", tournament.Running), setStatus("over", tournament.Finished))
		must.Equal(s, "the usage", must.Do(s.reader.OtherUsage(s.Context(), "ada", "this"))(s),
			store.Usage{Tournaments: 2, Games: 20, ComputerGames: 6})
		atMost := func(tournaments, games, computerGames int) store.Write {
			limit := store.Usage{Tournaments: tournaments, Games: games, ComputerGames: computerGames}
			return writeIf(store.OtherUsageAtMost("ada", "this", limit))
		}
		s.commit("ynnn", atMost(2, 20, 6), atMost(1, 20, 6), atMost(2, 19, 6), atMost(2, 20, 5))
	})
}

func TestDeletingTournamentRemovesAllItsRows(t *testing.T) {
	onEachStore(t, func(s *suite) {
		for _, id := range []match.ID{"deleted", "kept"} {
			s.addTournament(id, "ada", true, "bo")
			s.commit("y", store.WriteOf(
				store.InsertTournamentRequest(store.Request{Player: "ada", ID: string(id)}, id),
				store.InsertPendingResult(store.PendingResult{
					Tournament: id, Game: "g", Result: match.Result{Outcome: match.Drawn},
				})))
		}
		s.commit("y", store.DeleteTournament("deleted"))
		must.Equal(s, "the tables with the deleted one", testenv.TablesContaining(s, s.reader.DB, "deleted"), nil)
		must.Equal(s, "the tables with the other", testenv.TablesContaining(s, s.reader.DB, "kept"), []string{
			"entrants", "pending_results", "roster", "tournament_events", "tournament_requests", "tournaments",
		})
	})
}
