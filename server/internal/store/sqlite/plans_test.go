package sqlite

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// planOf returns the steps of a query's plan, one on each line.
func planOf(t *testing.T, s *Store, query string, args ...any) string {
	t.Helper()
	step := func(text *string) []any { return []any{new(int), new(int), new(int), text} }
	steps := must.Do(store.Query(t.Context(), s.reader, step, "EXPLAIN QUERY PLAN "+query, args...))(t)
	return strings.Join(steps, "\n")
}

func TestListsUseTheirIndexes(t *testing.T) {
	s, _ := open(t)
	type page interface{ SQL() (string, []any) }
	for page, indexes := range map[page][]string{
		store.Page{Filter: store.OpenGames}:          {"games_open"},
		store.Page{Filter: store.LiveGames}:          {"games_live"},
		store.Page{Filter: store.OwnGames}:           {"games_x", "games_o"},
		store.Page{Filter: store.OwnUnfinishedGames}: {"games_x_unfinished", "games_o_unfinished"},
		store.TournamentPage{}:                       {"tournaments_listed"},
		store.TournamentPage{Player: "p"}:            {"tournaments_organizer", "entrants_player"},

		store.LadderGameFilter{PlayerIndex: store.AnyEntrant}:   {"ladder_games_all"},
		store.LadderGameFilter{OpponentIndex: store.AnyEntrant}: {"ladder_games_x", "ladder_games_o"},
		store.LadderGameFilter{OpponentIndex: 1}:                {"ladder_games_pair"},
	} {
		query, args := page.SQL()
		plan := planOf(t, s, query, args...)
		for _, index := range indexes {
			if !strings.Contains(plan, " INDEX "+index+" (") {
				t.Errorf("%+v: got this plan, want a search of %s:\n%s", page, index, plan)
			}
		}
	}
}

// Moves share commits with these statements, so a statement must not become slower as its table grows.
func TestWriteStatementsDoNotScanTables(t *testing.T) {
	s, _ := open(t)
	scan := regexp.MustCompile(`SCAN (\w+)`)
	for _, statement := range store.Statements() {
		plan := planOf(t, s, statement.SQL, make([]any, 9)...)
		for _, found := range scan.FindAllStringSubmatch(plan, -1) {
			if table := found[1]; table != "CONSTANT" && table != "installation" {
				t.Errorf("%s\nscans %s:\n%s", statement.SQL, table, plan)
			}
		}
	}
}
