package store

import "context"

// Installation returns the random ID that was assigned to the database when it was created.
func (r *Reader) Installation(ctx context.Context) (string, error) {
	return queryOne[string](ctx, r, `SELECT id FROM installation`)
}
