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

// An Ephemeral record is a value that matters only while a server runs, such as a player's presence.
// A migration may drop it. Anything that must last needs a table.
type Ephemeral struct {
	Key
	// Lease is the number of the lease without which the record does not count, and is deleted.
	// It is zero for a record that its package deletes.
	Lease int32
	Value string
}

// EphemeralOf returns a record whose value is the JSON of v, which must have one.
func EphemeralOf(key Key, lease int32, v any) Ephemeral {
	text, _ := json.Marshal(v)
	return Ephemeral{Key: key, Lease: lease, Value: string(text)}
}

var (
	ephemeralExists = declareCondition(`EXISTS (SELECT 1 FROM ephemeral WHERE kind = $1 AND name = $2)`)
	putEphemeral    = declareChange(`
		INSERT INTO ephemeral (kind, name, lease, value) VALUES ($1, $2, $3, $4)
		ON CONFLICT (kind, name) DO UPDATE SET lease = excluded.lease, value = excluded.value`)
	deleteEphemeral = declareChange(`DELETE FROM ephemeral WHERE kind = $1 AND name = $2`)
	deleteLeased    = declareChange(`
		DELETE FROM ephemeral WHERE (kind, name) IN (SELECT kind, name FROM ephemeral WHERE lease = $1 LIMIT 1000)`)
)

// EphemeralExists holds if a key has a value.
func EphemeralExists(key Key) Condition { return ephemeralExists(key.Kind, key.Name) }

// PutEphemeral stores a record, in place of any with the same key.
func PutEphemeral(e Ephemeral) Change { return putEphemeral(e.Kind, e.Name, e.Lease, e.Value) }

// DeleteLeased deletes up to a thousand of the records of a lease, so that a commit stays short.
func DeleteLeased(lease int32) Change { return deleteLeased(lease) }

// DeleteEphemeral deletes a record, if it is there.
func DeleteEphemeral(key Key) Change { return deleteEphemeral(key.Kind, key.Name) }

// EphemeralValue returns the value of a key, or "" if it has none.
func (r *Reader) EphemeralValue(ctx context.Context, key Key) (string, error) {
	return queryOne[string](ctx, r, `SELECT value FROM ephemeral WHERE kind = $1 AND name = $2`, key.Kind, key.Name)
}

func ephemeralColumns(e *Ephemeral) []any { return []any{&e.Kind, &e.Name, &e.Lease, &e.Value} }

// Ephemerals returns all the records of a kind.
func (r *Reader) Ephemerals(ctx context.Context, kind string) ([]Ephemeral, error) {
	return Query(ctx, r, ephemeralColumns,
		`SELECT kind, name, lease, value FROM ephemeral WHERE kind = $1 ORDER BY name`, kind)
}

// EphemeralsAmong returns the records of a kind that have any of some names.
func (r *Reader) EphemeralsAmong(ctx context.Context, kind string, names [][]byte) ([]Ephemeral, error) {
	oneOf, arg := r.dialect.OneOf(names)
	return Query(ctx, r, ephemeralColumns,
		`SELECT kind, name, lease, value FROM ephemeral WHERE name `+oneOf+` AND kind = $2`, arg, kind)
}

// LeasesWithRecords returns the numbers of the leases that have records, whether or not they are still held.
func (r *Reader) LeasesWithRecords(ctx context.Context) ([]int32, error) {
	return Query(ctx, r, oneColumn[int32], `SELECT DISTINCT lease FROM ephemeral WHERE lease > 0`)
}
