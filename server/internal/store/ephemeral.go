package store

import (
	"context"
	"encoding/json"
)

// A Key names an ephemeral record. Each Kind belongs to one package, which gives the names and the
// values their meaning.
type Key struct {
	Kind string
	Name []byte
}

// An Ephemeral record is a value that matters only for seconds, such as a lease or a player's presence.
// A migration may drop it. Anything that must last needs a table.
type Ephemeral struct {
	Key
	Value string
}

// EphemeralOf returns a record whose value is the JSON of v, which must have one.
func EphemeralOf(key Key, v any) Ephemeral {
	text, _ := json.Marshal(v)
	return Ephemeral{Key: key, Value: string(text)}
}

var (
	ephemeralExists    = declareCondition(`EXISTS (SELECT 1 FROM ephemeral WHERE kind = $1 AND name = $2)`)
	ephemeralUnchanged = declareCondition(
		`EXISTS (SELECT 1 FROM ephemeral WHERE kind = $1 AND name = $2 AND value = $3)`)
	putEphemeral = declareChange(`
		INSERT INTO ephemeral (kind, name, value) VALUES ($1, $2, $3)
		ON CONFLICT (kind, name) DO UPDATE SET value = excluded.value`)
	deleteEphemeral = declareChange(`DELETE FROM ephemeral WHERE kind = $1 AND name = $2`)
)

// EphemeralExists holds if a key has a value.
func EphemeralExists(key Key) Condition { return ephemeralExists(key.Kind, key.Name) }

// EphemeralUnchanged holds if a record is there with its value.
func EphemeralUnchanged(e Ephemeral) Condition { return ephemeralUnchanged(e.Kind, e.Name, e.Value) }

// PutEphemeral stores a record, in place of any with the same key.
func PutEphemeral(e Ephemeral) Change { return putEphemeral(e.Kind, e.Name, e.Value) }

// DeleteEphemeral deletes a record, if it is there.
func DeleteEphemeral(key Key) Change { return deleteEphemeral(key.Kind, key.Name) }

// EphemeralValue returns the value of a key, or "" if it has none.
func (r *Reader) EphemeralValue(ctx context.Context, key Key) (string, error) {
	return queryOne[string](ctx, r, `SELECT value FROM ephemeral WHERE kind = $1 AND name = $2`, key.Kind, key.Name)
}

func ephemeralColumns(e *Ephemeral) []any { return []any{&e.Kind, &e.Name, &e.Value} }

// Ephemerals returns all the records of a kind.
func (r *Reader) Ephemerals(ctx context.Context, kind string) ([]Ephemeral, error) {
	return Query(ctx, r, ephemeralColumns, `SELECT kind, name, value FROM ephemeral WHERE kind = $1 ORDER BY name`, kind)
}

// EphemeralsAfter returns the records of a kind that follow a key, up to a limit.
func (r *Reader) EphemeralsAfter(ctx context.Context, after Key, limit int) ([]Ephemeral, error) {
	return Query(ctx, r, ephemeralColumns,
		`SELECT kind, name, value FROM ephemeral WHERE kind = $1 AND name > $2 ORDER BY name LIMIT $3`,
		after.Kind, after.Name, limit)
}

// EphemeralsAmong returns the records of a kind that have any of some names.
func (r *Reader) EphemeralsAmong(ctx context.Context, kind string, names [][]byte) ([]Ephemeral, error) {
	oneOf, arg := r.dialect.OneOf(names)
	return Query(ctx, r, ephemeralColumns,
		`SELECT kind, name, value FROM ephemeral WHERE name `+oneOf+` AND kind = $2`, arg, kind)
}
