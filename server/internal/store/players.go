package store

import (
	"context"
	"math"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
)

var (
	playerNotDeleted = declareCondition(`NOT EXISTS (SELECT 1 FROM players WHERE id = $1 AND deleted_us IS NOT NULL)`)
	playerIsNew      = declareCondition(`NOT EXISTS (SELECT 1 FROM players WHERE id = $1)`)
	insertPlayer     = declareChange(`
		INSERT INTO players (id, name, search_name, name_number, created_us) VALUES ($1, $2, $3, $4, $5)`)
	renamePlayer = declareChange(`
		UPDATE players SET name = $2, search_name = $3, name_number = name_number + 1 WHERE id = $1 AND name <> $2`)
	markDeleted = declareChange(`
		UPDATE players SET name = NULL, search_name = NULL, created_us = NULL, deleted_us = $2 WHERE id = $1`)
)

// PlayerNotDeleted requires that a player has not been deleted. It also holds for an unknown player.
func PlayerNotDeleted(id string) Condition { return playerNotDeleted(id) }

// PlayerIsNew requires that no player, not even a deleted one, has the given ID.
func PlayerIsNew(id string) Condition { return playerIsNew(id) }

// InsertPlayer stores a new player.
func InsertPlayer(p *match.Player, created time.Time) Change {
	return insertPlayer(p.ID, p.Name, names.Fold(p.Name), p.NameNumber, created.UnixMicro())
}

// RenamePlayer sets a player's name and increments their name number. It does nothing if the name is unchanged.
func RenamePlayer(id, name string) Change { return renamePlayer(id, name, names.Fold(name)) }

// DeletePlayer marks a player as deleted, deletes their unused tokens and up to 1,000 of their names, and adds a
// pending erasure for their remaining data. The player's row keeps the ID and the time of deletion, but not the name
// or the signup time. Use it with cluster.Bus.AnnounceNameErasure.
func DeletePlayer(id string, now time.Time) []Change {
	return []Change{
		markDeleted(id, now.UnixMicro()), DeleteNames(id), incrementNameErasures(),
		deleteReplacementTokens(id), insertErasure(id),
	}
}

// An Account is a player and the hash of their current token, or of their last token if they have been deleted.
type Account struct {
	Player    match.Player
	TokenHash []byte
}

// AccountByID returns a player's account, even if the player has been deleted. It returns nil for an unknown ID.
func (r *Reader) AccountByID(ctx context.Context, id string) (*Account, error) {
	if !isStorable(id) {
		return nil, nil
	}
	return r.account(ctx, `$1`, id)
}

// AccountByToken is like AccountByID, but takes the hash of a token. The token may be an unused replacement.
func (r *Reader) AccountByToken(ctx context.Context, hash []byte) (*Account, error) {
	return r.account(ctx, `(SELECT player FROM tokens WHERE hash = $1)`, hash)
}

// account returns the account whose ID equals the SQL expression id, in which $1 is arg.
func (r *Reader) account(ctx context.Context, id string, arg any) (*Account, error) {
	columns := func(a *Account) []any {
		return []any{&a.Player.ID, &a.Player.Name, &a.Player.NameNumber, &a.Player.Deleted, &a.TokenHash}
	}
	accounts, err := Query(ctx, r, columns, `
		SELECT id, coalesce(name, ''), name_number, deleted_us IS NOT NULL,
			(SELECT hash FROM tokens WHERE player = id AND replacement = 0)
		FROM players WHERE id = `+id, arg)
	if len(accounts) == 0 {
		return nil, err
	}
	return &accounts[0], nil
}

// isStorable reports whether text can be stored in a text column. PostgreSQL rejects text that contains a NUL byte.
func isStorable(text string) bool { return !strings.ContainsRune(text, 0) }

// A PlayerSearchResult is a player who has not been deleted, with the time at which they signed up.
type PlayerSearchResult struct {
	Player  match.Player
	Created int64
}

func searchResultColumns(p *PlayerSearchResult) []any {
	return []any{&p.Player.ID, &p.Player.Name, &p.Created}
}

// SearchPlayers returns the player whose ID equals query, if there is one. Otherwise it returns up to limit players
// whose names contain query, newest first, ignoring case, accents and invisible characters. The after argument is
// the last player of the previous page, or the zero value for the first page.
func (r *Reader) SearchPlayers(
	ctx context.Context, query string, after PlayerSearchResult, limit int,
) ([]PlayerSearchResult, error) {
	const selectPlayers = `SELECT id, name, created_us FROM players WHERE deleted_us IS NULL AND `
	if id := strings.ToLower(strings.TrimSpace(query)); isStorable(id) {
		found, err := Query(ctx, r, searchResultColumns, selectPlayers+`id = $1`, id)
		if len(found) > 0 || err != nil {
			return found, err
		}
	}
	column, part := "search_name", names.Fold(query)
	if part == "" && query != "" { // The query consists only of invisible characters.
		column, part = "name", query
	}
	if !isStorable(part) || !isStorable(after.Player.ID) {
		return nil, nil
	}
	return Query(ctx, r, searchResultColumns, selectPlayers+r.dialect.Contains(column, `$1`)+`
		AND (created_us, id) < ($2, $3) ORDER BY created_us DESC, id DESC LIMIT $4`,
		part, cursorTime(after.Created, after.Player.ID), after.Player.ID, limit)
}

// cursorTime returns the creation time of a keyset pagination cursor for a list that is sorted newest first. An empty
// id means the first page, for which it returns the maximum time.
func cursorTime(created int64, id string) int64 {
	if id == "" {
		return math.MaxInt64
	}
	return created
}
