package store

import "context"

// A token's replacement is 0 if it is the player's current token. Tokens that have been issued to replace
// that one, and are still unused, count up from 1. A deleted player's last token stays, so that its
// holder can be told of the deletion.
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

// TokenExists holds if a token has not been replaced.
func TokenExists(hash []byte) Condition { return tokenExists(hash) }

// InsertToken stores the first token of a new player.
func InsertToken(player string, hash []byte) Change { return insertToken(hash, player) }

// AddReplacementToken stores a replacement for a player's token, and keeps only so many of the newest.
func AddReplacementToken(player string, hash []byte, keep int) []Change {
	return []Change{insertReplacementToken(hash, player), deleteOldReplacementTokens(player, keep)}
}

// MakeTokenCurrent makes a replacement the only token of a player.
func MakeTokenCurrent(player string, hash []byte) []Change {
	return []Change{deleteOtherTokens(player, hash), makeTokenCurrent(hash)}
}

// ValidTokens returns those of some hashes that are the tokens of players who have not been deleted.
func (r *Reader) ValidTokens(ctx context.Context, hashes [][]byte) ([][]byte, error) {
	oneOf, arg := r.dialect.OneOf(hashes)
	return Query(ctx, r, oneColumn[[]byte],
		`SELECT hash FROM tokens JOIN players ON id = player WHERE hash `+oneOf+` AND deleted_us IS NULL`, arg)
}
