package store

import (
	"context"
	"encoding/json"
	"sync"
	"sync/atomic"

	"github.com/tictactoe/tictactoe/internal/match"
)

// No event holds a player's name. It holds the number of one of the player's rows in player_names, or a
// place on a tournament's roster. So a name can be erased without changing a log.
var (
	insertName = declareChange(`
		INSERT INTO player_names (player, number, name) VALUES ($1, $2, $3) ON CONFLICT (player, number) DO NOTHING`)
	deleteNames = declareChange(`
		DELETE FROM player_names
		WHERE player = $1 AND number IN (SELECT number FROM player_names WHERE player = $1 LIMIT 1000)`)
	countNameErasure = declareChange(`UPDATE installation SET name_erasures = name_erasures + 1`)
)

// InsertName stores a player's name for an event to refer to, unless it is there already. The write
// must require PlayerNotDeleted. A name that no event has used is therefore gone after a rename.
func InsertName(p *match.Player) Change {
	return insertName(p.ID, p.NameNumber, p.Name).adding(len(p.Name)) // Nearly always the row exists.
}

// DeleteNames deletes up to a thousand of a player's names, so that a commit stays short.
func DeleteNames(player string) Change { return deleteNames(player) }

// HasNames reports whether any name of a player is stored for events.
func (r *Reader) HasNames(ctx context.Context, player string) (bool, error) {
	return queryOne[bool](ctx, r, `SELECT true FROM player_names WHERE player = $1 LIMIT 1`, player)
}

// LoadNames sets Name and Deleted in players that have been read from events. Those with a Place are
// looked up on the roster of a tournament.
func (r *Reader) LoadNames(ctx context.Context, tournament match.ID, players []*match.Player) error {
	var people []*match.Player
	var references [][4]any
	for _, p := range players {
		if p.Computer != 0 {
			*p = *match.Computer(p.Computer)
		} else {
			references = append(references, [4]any{len(people), p.ID, p.NameNumber, p.Place})
			people = append(people, p)
		}
	}
	if len(people) == 0 {
		return nil
	}
	type row struct {
		index   int
		deleted bool
		name    string
	}
	list, _ := json.Marshal(references) // They are numbers and strings.
	rows, err := Query(ctx, r, func(n *row) []any { return []any{&n.index, &n.deleted, &n.name} }, `
		SELECT CAST(ref.value->>0 AS integer),
			EXISTS (SELECT 1 FROM players WHERE players.id = ref.value->>1 AND deleted_us IS NOT NULL),
			coalesce(CASE CAST(ref.value->>3 AS integer)
				WHEN 0 THEN (
					SELECT name FROM player_names
					WHERE player = ref.value->>1 AND number = CAST(ref.value->>2 AS bigint))
				ELSE (SELECT name FROM roster WHERE tournament = $2 AND place = CAST(ref.value->>3 AS integer))
			END, '')
		FROM `+r.dialect.JSONElements(`$1`)+` AS ref`, string(list), string(tournament))
	for _, n := range rows {
		p := people[n.index]
		p.Deleted, p.Name = n.deleted, n.name
		if p.Deleted {
			p.Name = ""
		}
	}
	return err
}

// selectNameErasures selects the count of writes that have erased names. The queries that check a cache
// against the store select it too, so a server learns of another's erasure without a query of its own.
const selectNameErasures = `(SELECT name_erasures FROM installation)`

// A namesVersion changes whenever a server learns that names may have been erased.
type namesVersion struct {
	current atomic.Int64

	mu sync.Mutex
	// erasures is the count that was last read. A failover can make it go back.
	erasures int64
}

func (v *namesVersion) observe(erasures int64) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if erasures != v.erasures {
		v.erasures = erasures
		v.current.Add(1)
	}
}

// NamesVersion returns a number that changes when names may have been erased. A cache takes it before it
// loads names, and loads them again once it differs. It reflects every erasure that was committed before
// the last call of Events, Heads, Entries or PendingErasures that found something.
func (r *Reader) NamesVersion() int64 { return r.names.current.Load() }

// InvalidateNames changes NamesVersion. The bus calls it when a write may have erased names.
func (r *Reader) InvalidateNames() { r.names.current.Add(1) }
