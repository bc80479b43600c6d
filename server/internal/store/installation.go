package store

import "context"

// Installation returns the random id that a store was given when it was made.
func (r *Reader) Installation(ctx context.Context) (string, error) {
	return queryOne[string](ctx, r, `SELECT id FROM installation`)
}
