package store_test

import (
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// signUp stores a player, a token whose hash is the player's ID, and the player_names row that an event would add.
func (s *suite) signUp(id, name string, created time.Time) *match.Player {
	p := &match.Player{ID: id, Name: name, NameNumber: 1}
	s.commit("y", store.WriteOf(store.InsertPlayer(p, created), store.InsertToken(id, []byte(id)), store.InsertName(p)))
	return p
}

func (s *suite) wantRows(query string, want ...[]string) {
	s.Helper()
	must.Equal(s, query, testenv.Rows(s, s.reader.DB, query), want)
}

func TestPlayersTableIsQueryable(t *testing.T) {
	onEachStore(t, func(s *suite) {
		s.signUp("a", `'); "名前" \`, epoch)
		s.signUp("b", "Bo", epoch)
		s.signUp("c", "Cy", epoch)
		s.commit("yy", store.WriteOf(store.RenamePlayer("b", "Bob")), store.WriteOf(store.DeletePlayer("c", epoch)...))
		s.wantRows(`SELECT id, name FROM players ORDER BY id`,
			[]string{"a", `'); "名前" \`}, []string{"b", "Bob"}, []string{"c", ""})
		must.Equal(s, "the tables with the deleted name", testenv.TablesContaining(s, s.reader.DB, "Cy"), nil)
		for id, want := range map[string]string{"a": "y", "unknown": "y", "c": "n"} {
			s.commit(want, writeIf(store.PlayerNotDeleted(id)))
		}
		must.Equal(s, "the pending erasures", must.Do(s.reader.PendingErasures(s.Context()))(s), []string{"c"})
		s.commit("yn", store.FinishErasure("c"), store.FinishErasure("c"))
	})
}

func TestOnlyNewestReplacementTokensAreKept(t *testing.T) {
	onEachStore(t, func(s *suite) {
		s.signUp("a", "Ada", epoch)
		s.signUp("b", "Bo", epoch)
		for _, hash := range []string{"1", "2", "3", "4"} {
			s.commit("y", store.WriteOf(store.AddReplacementToken("a", []byte(hash), 2)...))
		}
		wantValid := func(want ...string) {
			s.Helper()
			var got []string
			for _, hash := range []string{"a", "b", "1", "2", "3", "4"} {
				for _, valid := range must.Do(s.reader.ValidTokens(s.Context(), [][]byte{{0}, []byte(hash)}))(s) {
					got = append(got, string(valid))
				}
			}
			must.Equal(s, "the valid tokens", got, want)
		}
		wantValid("a", "b", "3", "4")
		s.commit("y", store.WriteOf(store.MakeTokenCurrent("a", []byte("3"))...))
		wantValid("b", "3")
		s.commit("yy", store.WriteOf(store.AddReplacementToken("a", []byte("1"), 2)...),
			store.WriteOf(store.DeletePlayer("a", epoch)...))
		wantValid("b")
		must.Equal(s, "the account of the last token", must.Do(s.reader.AccountByToken(s.Context(), []byte("3")))(s),
			&store.Account{Player: match.Player{ID: "a", NameNumber: 1, Deleted: true}, TokenHash: []byte("3")})
		must.Equal(s, "the account of an unused token",
			must.Do(s.reader.AccountByToken(s.Context(), []byte("1")))(s), nil)
	})
}

func TestSearchPlayers(t *testing.T) {
	onEachStore(t, func(s *suite) {
		s.signUp("a", "Zoë", epoch)
		s.signUp("b", "ZOE\u200b 100%", epoch)
		s.signUp("c", "zoey", epoch.Add(-time.Hour))
		s.signUp("d", "old name", epoch.Add(time.Hour))
		s.signUp("e", "Zoe", epoch)
		s.commit("yy", store.WriteOf(store.RenamePlayer("d", "A Zoe")),
			store.WriteOf(store.DeletePlayer("e", epoch)...))
		for query, want := range map[string]string{
			"": "dbac", "zoé": "dbac", "%": "b", "_": "", "\u200b": "b", "old": "", "\x00": "", "oey\x00": "c",
		} {
			var got string
			for after := (store.PlayerSearchResult{}); ; {
				page := must.Do(s.reader.SearchPlayers(s.Context(), query, after, 1))(s)
				if len(page) == 0 {
					break
				}
				after = page[0]
				got += after.Player.ID
			}
			must.Equal(s, "the players found by "+query, got, want)
		}
		must.Equal(s, "a search by id",
			must.Do(s.reader.SearchPlayers(s.Context(), " C ", store.PlayerSearchResult{}, 9))(s),
			[]store.PlayerSearchResult{{Player: match.Player{ID: "c", Name: "zoey"}, Created: after(-time.Hour)}})
	})
}

func TestLoadNamesByNumberOrRosterIndex(t *testing.T) {
	onEachStore(t, func(s *suite) {
		s.signUp("a", "Ada", epoch)
		s.signUp("b", "Bo", epoch)
		setup := tournament.Setup{Roster: []tournament.RosterEntry{{Name: "first"}, {Name: "second"}}}
		s.commit("yyy", store.WriteOf(store.InsertName(&match.Player{ID: "a", Name: "Ada L", NameNumber: 2})),
			store.WriteOf(store.InsertTournament("t", setup)...), store.WriteOf(store.DeletePlayer("b", epoch)...))
		want := []*match.Player{
			{ID: "a", NameNumber: 2, Name: "Ada L"}, match.Computer(bot.Hard), {ID: "a", NameNumber: 1, Name: "Ada"},
			{ID: "a", RosterIndex: 2, Name: "second"},
			{ID: "b", RosterIndex: 1, Deleted: true}, {ID: "b", NameNumber: 1, Deleted: true},
		}
		var got []*match.Player
		for _, p := range want {
			got = append(got, &match.Player{
				ID: p.ID, NameNumber: p.NameNumber, RosterIndex: p.RosterIndex, Computer: p.Computer,
			})
		}
		s.ok(s.reader.LoadNames(s.Context(), "t", got))
		must.Equal(s, "the players", got, want)
	})
}

func TestCacheValidationQueriesDetectErasure(t *testing.T) {
	onEachStore(t, func(s *suite) {
		g, create := s.create("g", playing)
		s.commit("y", create)
		for name, read := range map[string]func(){
			"Events":          func() { must.Do(s.reader.Events(s.Context(), g.head))(s) },
			"Heads":           func() { must.Do(s.reader.Heads(s.Context(), []match.ID{"g"}))(s) },
			"PendingErasures": func() { must.Do(s.reader.PendingErasures(s.Context()))(s) },
		} {
			before := s.reader.NamesVersion()
			s.commit("y", store.WriteOf(store.DeletePlayer(name, epoch)...))
			read()
			changed := s.reader.NamesVersion()
			read()
			if again := s.reader.NamesVersion(); changed == before || again != changed {
				s.Errorf("%s: got names versions %d, %d, %d, want only the first read to change the version",
					name, before, changed, again)
			}
		}
	})
}
