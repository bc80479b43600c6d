package store

import (
	"context"
	"encoding/json"
)

// ClaimOf returns a claim whose value is the JSON of v, which must have one.
func ClaimOf(key Key, v any) Claim {
	text, _ := json.Marshal(v)
	return Claim{Key: key, Value: string(text)}
}

// Value returns the value that holds a key, or "" if it is unclaimed.
func (r *Reader) Value(ctx context.Context, key Key) (string, error) {
	return queryOne[string](ctx, r, `SELECT value FROM claims WHERE kind = $1 AND name = $2`, key.Kind, key.Name)
}

// Installation returns the random id that a store was given when it was made.
func (r *Reader) Installation(ctx context.Context) (string, error) {
	return r.Value(ctx, Key{Kind: "installation", Name: []byte("id")})
}

func claimColumns(c *Claim) []any { return []any{&c.Kind, &c.Name, &c.Value} }

// Claims returns the keys and values of all the claims of a kind.
func (r *Reader) Claims(ctx context.Context, kind string) ([]Claim, error) {
	return Query(ctx, r, claimColumns, `SELECT kind, name, value FROM claims WHERE kind = $1 ORDER BY name`, kind)
}

// ClaimsAfter is Claims for a kind that has many. It returns those that follow a
// key, up to a limit.
func (r *Reader) ClaimsAfter(ctx context.Context, after Key, limit int) ([]Claim, error) {
	name := append([]byte{}, after.Name...) // Nil would be NULL.
	return Query(ctx, r, claimColumns, `SELECT kind, name, value FROM claims WHERE kind = $1 AND name > $2 ORDER BY name LIMIT $3`, after.Kind, name, limit)
}

// ClaimsUnder is ClaimsAfter for the claims whose names are some text and then more text.
// It returns those in which the rest comes later than after.
func (r *Reader) ClaimsUnder(ctx context.Context, kind, prefix, after string, limit int) ([]Claim, error) {
	const laterThanText = "\xff"
	return Query(ctx, r, claimColumns, `SELECT kind, name, value FROM claims WHERE kind = $1 AND name > $2 AND name < $3 ORDER BY name LIMIT $4`,
		kind, []byte(prefix+after), []byte(prefix+laterThanText), limit)
}

// ClaimsAmong returns the claims of a kind that have any of some names.
func (r *Reader) ClaimsAmong(ctx context.Context, kind string, names [][]byte) ([]Claim, error) {
	oneOf, arg := r.dialect.OneOf(names)
	return Query(ctx, r, claimColumns, `SELECT kind, name, value FROM claims WHERE name `+oneOf+` AND kind = $2`, arg, kind)
}
