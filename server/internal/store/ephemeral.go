package store

import (
	"context"
	"encoding/json"
)

// An EphemeralKey identifies an ephemeral record. Each Kind belongs to one package, which defines the meaning of the
// names and values of that kind.
type EphemeralKey struct {
	Kind string
	Name []byte
}

// An Ephemeral record is a value that matters only while a server runs, such as a player's presence.
// A migration may drop it, so data that must persist needs its own table.
type Ephemeral struct {
	EphemeralKey
	// Lease is the number of the lease that the record depends on. After that lease ends, the record is invalid and
	// is deleted. If Lease is zero, the package that owns the record must delete it.
	Lease int32
	Value string
}

// EphemeralOf returns a record whose value is the JSON encoding of v. v must be encodable as JSON.
func EphemeralOf(key EphemeralKey, lease int32, v any) Ephemeral {
	text, _ := json.Marshal(v)
	return Ephemeral{EphemeralKey: key, Lease: lease, Value: string(text)}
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

// EphemeralExists requires that a record with the given key exists.
func EphemeralExists(key EphemeralKey) Condition { return ephemeralExists(key.Kind, key.Name) }

// PutEphemeral stores a record, replacing any record with the same key.
func PutEphemeral(e Ephemeral) Change { return putEphemeral(e.Kind, e.Name, e.Lease, e.Value) }

// DeleteLeaseRecords deletes up to 1,000 records of a lease. The limit keeps the commit short.
func DeleteLeaseRecords(lease int32) Change { return deleteLeased(lease) }

// DeleteEphemeral deletes a record, if it exists.
func DeleteEphemeral(key EphemeralKey) Change { return deleteEphemeral(key.Kind, key.Name) }

// EphemeralValue returns the value of a key, or "" if it has none.
func (r *Reader) EphemeralValue(ctx context.Context, key EphemeralKey) (string, error) {
	return queryOne[string](ctx, r, `SELECT value FROM ephemeral WHERE kind = $1 AND name = $2`, key.Kind, key.Name)
}

func ephemeralColumns(e *Ephemeral) []any { return []any{&e.Kind, &e.Name, &e.Lease, &e.Value} }

// Ephemerals returns all the records of a kind.
func (r *Reader) Ephemerals(ctx context.Context, kind string) ([]Ephemeral, error) {
	return Query(ctx, r, ephemeralColumns,
		`SELECT kind, name, lease, value FROM ephemeral WHERE kind = $1 ORDER BY name`, kind)
}

// EphemeralsAmong returns the records of a kind whose names are in names.
func (r *Reader) EphemeralsAmong(ctx context.Context, kind string, names [][]byte) ([]Ephemeral, error) {
	oneOf, arg := r.dialect.OneOf(names)
	return Query(ctx, r, ephemeralColumns,
		`SELECT kind, name, lease, value FROM ephemeral WHERE name `+oneOf+` AND kind = $2`, arg, kind)
}

// LeasesWithRecords returns the numbers of the leases that have records, whether or not they are still held.
func (r *Reader) LeasesWithRecords(ctx context.Context) ([]int32, error) {
	return Query(ctx, r, oneColumn[int32], `SELECT DISTINCT lease FROM ephemeral WHERE lease > 0`)
}
