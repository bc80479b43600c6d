package store

import (
	"context"
	"encoding/json"
	"sync"
	"sync/atomic"

	"github.com/tictactoe/tictactoe/internal/match"
)

// Events never contain a player's name. They contain the number of one of the player's rows in player_names, or an
// index into a tournament's roster. A name can therefore be erased without changing any log.
var (
	insertName = declareChange(`
		INSERT INTO player_names (player, number, name) VALUES ($1, $2, $3) ON CONFLICT (player, number) DO NOTHING`)
	deleteNames = declareChange(`
		DELETE FROM player_names
		WHERE player = $1 AND number IN (SELECT number FROM player_names WHERE player = $1 LIMIT 1000)`)
	incrementNameErasures = declareChange(`UPDATE installation SET name_erasures = name_erasures + 1`)
)

// InsertName stores a player's name for events to refer to, unless it is already stored. The write must require
// PlayerNotDeleted. A name that no event uses is never stored in player_names, so it leaves no trace after a rename.
func InsertName(p *match.Player) Change {
	// The size excludes the row's overhead, because the row almost always exists already.
	return insertName(p.ID, p.NameNumber, p.Name).withSize(len(p.Name))
}

// DeleteNames deletes up to 1,000 of a player's names. The limit keeps the commit short.
func DeleteNames(player string) Change { return deleteNames(player) }

// HasNames reports whether a player has any rows in player_names.
func (r *Reader) HasNames(ctx context.Context, player string) (bool, error) {
	return queryOne[bool](ctx, r, `SELECT true FROM player_names WHERE player = $1 LIMIT 1`, player)
}

// LoadNames sets Name and Deleted in players that were read from events. The name of a player with a RosterIndex is
// looked up in the roster of the given tournament.
func (r *Reader) LoadNames(ctx context.Context, tournament match.ID, players []*match.Player) error {
	var people []*match.Player
	var references [][4]any
	for _, p := range players {
		if p.Computer != 0 {
			*p = *match.Computer(p.Computer)
		} else {
			references = append(references, [4]any{len(people), p.ID, p.NameNumber, p.RosterIndex})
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
	list, _ := json.Marshal(references) // Marshaling numbers and strings cannot fail.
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

// SelectNameErasures selects the number of writes that have erased names. The queries that validate a cache against
// the store include it, and so does each commit to a shared store. A server therefore detects another server's erasure
// without an extra query.
const SelectNameErasures = `(SELECT name_erasures FROM installation)`

// A namesVersion changes whenever this server learns that names might have been erased.
type namesVersion struct {
	current atomic.Int64

	mu sync.Mutex
	// erasures is the last value read from installation.name_erasures. It can decrease after a failover.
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

// NamesVersion returns a number that changes when names might have been erased. A cache should read it before loading
// names, and reload the names when it changes. After a commit, and after a call to Events, TournamentEvents, Heads,
// HeadsBySeq or PendingErasures that finds any rows, NamesVersion reflects every erasure that was acknowledged before
// that call.
func (r *Reader) NamesVersion() int64 { return r.names.current.Load() }

// ObserveNameErasures updates NamesVersion from a value of SelectNameErasures.
func (r *Reader) ObserveNameErasures(erasures int64) { r.names.observe(erasures) }

// InvalidateNames changes NamesVersion. cluster.Bus calls it when a write might have erased names.
func (r *Reader) InvalidateNames() { r.names.current.Add(1) }
