package migrate

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/internal/names"
)

const tokensTarget = `tokens (hash, player, replacement)`

func (m *format3) moveDeletedPlayers(ctx context.Context) error {
	err := m.moveClaims(ctx, "deleted player", `players (id, name_number, deleted_us)`, func(c claim) []any {
		when, _ := strconv.ParseInt(c.value, 10, 64) // The player stays deleted even if the time is corrupt.
		m.deleted[string(c.name)] = true
		return []any{string(c.name), 0, when}
	})
	if err != nil {
		return err
	}
	err = m.moveClaims(ctx, "deleted token", tokensTarget, func(c claim) []any { return []any{c.name, c.value, 0} })
	if err != nil {
		return err
	}
	return m.moveClaims(ctx, "erasure", `pending_erasures (player)`, func(c claim) []any {
		return []any{string(c.name)}
	})
}

// A playerRecord is the value of a player's claim. Token is the hash of the current token, and Successors
// holds the hashes of its unused replacements. All hashes are hex-encoded.
type playerRecord struct {
	Name       string   `json:"name"`
	Created    int64    `json:"created_us"`
	Token      string   `json:"token"`
	Successors []string `json:"successors"`
}

// movePlayers must run after the steps that collect names from events, so that a rename cannot reuse a name number.
func (m *format3) movePlayers(ctx context.Context) error {
	return m.eachClaim(ctx, "player", func(claims []claim) error {
		var players, tokens [][]any
		for _, c := range claims {
			id := string(c.name)
			// A corrupt record was unusable in format 2 as well. Use the ID as the name, so that the operator can
			// still find and delete the player.
			record := playerRecord{Name: id}
			_ = json.Unmarshal([]byte(c.value), &record)

			number := len(m.names[id])
			if number == 0 || m.names[id][number-1] != record.Name {
				number++
			}
			players = append(players, []any{id, record.Name, names.Fold(record.Name), number, record.Created})
			for replacement, text := range append([]string{record.Token}, record.Successors...) {
				if hash, err := hex.DecodeString(text); err == nil && len(hash) > 0 {
					tokens = append(tokens, []any{hash, id, replacement})
				}
			}
		}
		if err := insert(ctx, m.tx, `players (id, name, search_name, name_number, created_us)`, players); err != nil {
			return err
		}
		return insert(ctx, m.tx, tokensTarget, tokens)
	})
}

func (m *format3) moveNames(ctx context.Context) error {
	for players := range slices.Chunk(slices.Sorted(maps.Keys(m.names)), 1000) {
		var rows [][]any
		for _, player := range players {
			for i, name := range m.names[player] {
				rows = append(rows, []any{player, i + 1, name})
			}
		}
		if err := insert(ctx, m.tx, `player_names (player, number, name)`, rows); err != nil {
			return err
		}
	}
	return nil
}
