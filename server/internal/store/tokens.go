package store

import "context"

// The replacement column is 0 for a player's current token. Unused tokens that were issued to replace it are
// numbered from 1. A deleted player's last token is kept, so that the server can tell a client that uses it that
// the player has been deleted.
var (
	tokenExists            = declareCondition(`EXISTS (SELECT 1 FROM tokens WHERE hash = $1)`)
	insertToken            = declareChange(`INSERT INTO tokens (hash, player, replacement) VALUES ($1, $2, 0)`)
	insertReplacementToken = declareChange(`
		INSERT INTO tokens (hash, player, replacement)
		VALUES ($1, $2, (SELECT max(replacement) + 1 FROM tokens WHERE player = $2))`)
	deleteOldReplacementTokens = declareChange(`
		DELETE FROM tokens WHERE player = $1 AND replacement > 0
			AND replacement <= (SELECT max(replacement) FROM tokens WHERE player = $1) - $2`)
	deleteReplacementTokens = declareChange(`DELETE FROM tokens WHERE player = $1 AND replacement > 0`)
	deleteOtherTokens       = declareChange(`DELETE FROM tokens WHERE player = $1 AND hash <> $2`)
	makeTokenCurrent        = declareChange(`UPDATE tokens SET replacement = 0 WHERE hash = $1`)
)

// TokenExists requires that a token is still stored, which means that it has not been replaced.
func TokenExists(hash []byte) Condition { return tokenExists(hash) }

// InsertToken stores the first token of a new player.
func InsertToken(player string, hash []byte) Change { return insertToken(hash, player) }

// AddReplacementToken stores a replacement for a player's token. If the player then has more than keep replacements,
// it deletes the oldest ones.
func AddReplacementToken(player string, hash []byte, keep int) []Change {
	return []Change{insertReplacementToken(hash, player), deleteOldReplacementTokens(player, keep)}
}

// MakeTokenCurrent makes a replacement the player's current token, and deletes the player's other tokens.
func MakeTokenCurrent(player string, hash []byte) []Change {
	return []Change{deleteOtherTokens(player, hash), makeTokenCurrent(hash)}
}

// ValidTokens returns the subset of hashes that belong to the tokens of players who have not been deleted.
func (r *Reader) ValidTokens(ctx context.Context, hashes [][]byte) ([][]byte, error) {
	oneOf, arg := r.dialect.OneOf(hashes)
	return Query(ctx, r, oneColumn[[]byte],
		`SELECT hash FROM tokens JOIN players ON id = player WHERE hash `+oneOf+` AND deleted_us IS NULL`, arg)
}
