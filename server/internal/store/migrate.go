package store

import (
	"context"
	"fmt"

	"github.com/pressly/goose/v3"
)

// Migrate brings a database up to this release's format. It refuses, untouched,
// one that a later release has written.
func Migrate(ctx context.Context, migrations *goose.Provider) error {
	if _, err := migrations.Up(ctx); err != nil {
		return fmt.Errorf("updating its format: %w", err)
	}
	stored, known, err := migrations.GetVersions(ctx)
	if err == nil && stored > known {
		err = fmt.Errorf("a newer release wrote it in format %d, and this one reads up to %d", stored, known)
	}
	return err
}
