package migrate

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"strings"

	"github.com/tictactoe/tictactoe/internal/match"
)

// format3 holds the state of the migration from format 2 to format 3.
//
// Format 2 stored everything except logs in one key/value table named claims. It stored the log of a tournament as
// the log of a game in phase 4 or 5, and its events contained names. The migration moves all of this data to
// dedicated tables.
type format3 struct {
	tx *sql.Tx
	// deleted is the set of the deleted players' IDs.
	deleted map[string]bool
	// names maps each player to the names that they have in events. The number of a name is its index plus one.
	names map[string][]string
	// rosters maps each tournament that has a roster to the index of each name in that roster, starting at 1.
	rosters map[match.ID]map[string]int
}

func toFormat3(ctx context.Context, tx *sql.Tx, createTables string) error {
	m := &format3{
		tx: tx, deleted: map[string]bool{}, names: map[string][]string{}, rosters: map[match.ID]map[string]int{},
	}
	if _, err := tx.ExecContext(ctx, createTables); err != nil {
		return err
	}
	steps := []func(context.Context) error{
		m.moveDeletedPlayers, m.moveTournaments, m.removeNamesFromGames, m.movePlayers, m.moveNames,
		m.moveGameRequests, m.moveTournamentRequests, m.movePendingResults,
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	// The remaining claims are either short-lived or have been rebuilt from the tournaments' logs.
	_, err := tx.ExecContext(ctx, `
		INSERT INTO installation (id) SELECT coalesce(max(value), '') FROM claims WHERE kind = 'installation';
		DELETE FROM events WHERE game IN (SELECT seq FROM games WHERE phase > 3);
		DELETE FROM games WHERE phase > 3;
		DROP TABLE claims`)
	return err
}

// A claim is a row of the claims table of format 2.
type claim struct {
	name  []byte
	value string
	// game is the seq of the game whose deletion also deletes the claim, or zero.
	game int64
}

// eachClaim calls use with all claims of a kind, in batches.
func (m *format3) eachClaim(ctx context.Context, kind string, use func([]claim) error) error {
	after := []byte{}
	for {
		claims, err := all(ctx, m.tx, func(c *claim) []any { return []any{&c.name, &c.value, &c.game} }, `
			SELECT name, value, coalesce(game, 0) FROM claims WHERE kind = $1 AND name > $2 ORDER BY name LIMIT 1000`,
			kind, after)
		if err != nil || len(claims) == 0 {
			return err
		}
		if err := use(claims); err != nil {
			return err
		}
		after = claims[len(claims)-1].name
	}
}

// moveClaims inserts a row for each claim of a kind.
func (m *format3) moveClaims(ctx context.Context, kind, target string, toRow func(claim) []any) error {
	return m.eachClaim(ctx, kind, func(claims []claim) error {
		rows := make([][]any, len(claims))
		for i, c := range claims {
			rows[i] = toRow(c)
		}
		return insert(ctx, m.tx, target, rows)
	})
}

// splitRequest splits the name of a request's claim, which has the form REQUEST_ID/PLAYER. The request ID may itself
// contain slashes.
func splitRequest(name []byte) (player string, requestID []byte) {
	slash := bytes.LastIndexByte(name, '/')
	return string(name[slash+1:]), name[:max(slash, 0)]
}

func (m *format3) moveGameRequests(ctx context.Context) error {
	return m.moveClaims(ctx, "request", `game_requests (player, request_id, game)`, func(c claim) []any {
		player, requestID := splitRequest(c.name)
		return []any{player, requestID, c.game}
	})
}

func (m *format3) moveTournamentRequests(ctx context.Context) error {
	const target = `tournament_requests (player, request_id, tournament)`
	return m.moveClaims(ctx, "tournament request", target, func(c claim) []any {
		player, requestID := splitRequest(c.name)
		return []any{player, requestID, c.value}
	})
}

func (m *format3) movePendingResults(ctx context.Context) error {
	return m.moveClaims(ctx, "tournament report", `pending_results (tournament, game, outcome)`, func(c claim) []any {
		tournament, game, _ := strings.Cut(string(c.name), "/")
		var outcome match.Outcome
		_ = json.Unmarshal([]byte(c.value), &outcome) // If the value is corrupt, the server reads the game instead.
		return []any{tournament, game, int(outcome)}
	})
}
