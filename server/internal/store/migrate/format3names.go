package migrate

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/internal/match"
)

// An object is a JSON object in an event. Using a map preserves the fields that the migration does not know.
type object map[string]any

// parseObject parses text as a JSON object. It returns nil if text is not one.
func parseObject(text string) (o object) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber() // A duration might lose precision as a float64.
	if decoder.Decode(&o) != nil {
		return nil
	}
	return o
}

// child returns the value of a field, or nil if the value is not an object.
func (o object) child(field string) object {
	child, _ := o[field].(map[string]any)
	return child
}

func (o object) text(field string) string {
	text, _ := o[field].(string)
	return text
}

func (o object) String() string {
	text, _ := json.Marshal(o) // The object was decoded from JSON, so encoding it cannot fail.
	return string(text)
}

// removeName replaces the name in player, which may be nil, with a reference to the name. The reference is an index
// into the roster if there is a roster, and otherwise a name number. A deleted player's name is dropped, even if
// the erasure was unfinished.
func (m *format3) removeName(player object, roster map[string]int) {
	id, name := player.text("id"), player.text("name")
	delete(player, "name")
	switch {
	case name == "" || m.deleted[id] || player["computer"] != nil:
	case roster != nil:
		player["place"] = roster[name]
	default:
		if !slices.Contains(m.names[id], name) {
			m.names[id] = append(m.names[id], name)
		}
		player["name_number"] = slices.Index(m.names[id], name) + 1
	}
}

// removeNamesFromGames rewrites the first two events of each game, because later events cannot add a player.
// An event whose detail is not valid JSON is left unchanged.
func (m *format3) removeNamesFromGames(ctx context.Context) error {
	type event struct {
		game, version int64
		detail        string
	}
	const gamesPerBatch = 1000
	var first, last int64
	err := m.tx.QueryRowContext(ctx, `
		SELECT coalesce((SELECT min(seq) FROM games), 1), coalesce((SELECT max(seq) FROM games), 0)`,
	).Scan(&first, &last)
	if err != nil {
		return err
	}
	for from := first; from <= last; from += gamesPerBatch {
		var rewritten [][]any
		rewrite := func(e event) {
			detail := parseObject(e.detail)
			setup, joiner := detail.child("setup"), detail.child("joiner")
			if setup == nil && joiner == nil {
				return
			}
			for _, player := range []object{setup.child("x"), setup.child("o"), joiner} {
				m.removeName(player, m.rosters[match.ID(setup.text("tournament"))])
			}
			rewritten = append(rewritten, []any{e.game, e.version, 0, 0, 0, 0, 0, detail.String()})
		}
		err := each(ctx, m.tx, func(e *event) []any { return []any{&e.game, &e.version, &e.detail} }, rewrite, `
			SELECT game, version, detail FROM games JOIN events ON game = seq AND version <= 2
			WHERE seq >= $1 AND seq < $2 AND phase <= 3 AND detail IS NOT NULL ORDER BY seq, version`,
			from, from+gamesPerBatch)
		if err != nil {
			return err
		}
		// An upsert is a bulk update that works on both databases. Every row exists, so the zeros are never stored.
		err = withValues(ctx, m.tx, `
			INSERT INTO events (game, version, kind, at_us, mark, cell_row, cell_col, detail) %s
			ON CONFLICT (game, version) DO UPDATE SET detail = excluded.detail`, rewritten)
		if err != nil {
			return err
		}
	}
	return nil
}
