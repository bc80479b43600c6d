package sqlite

import (
	"context"
	"database/sql"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

// dialect implements store.Dialect.
type dialect struct {
	db *sql.DB
	// prepared maps a query's text to its *sql.Stmt.
	prepared sync.Map
}

// QueryContext sets no timeout, because a reader waits only for the disk.
func (*dialect) QueryContext() (context.Context, context.CancelFunc) {
	return context.Background(), func() {}
}

func (d *dialect) Query(ctx context.Context, text string, args ...any) (*sql.Rows, error) {
	stmt, ok := d.prepared.Load(text)
	if !ok {
		var err error
		if stmt, err = d.db.PrepareContext(ctx, text); err != nil {
			return nil, err
		}
		d.prepared.Store(text, stmt) // Closing the DB closes stmt, and any duplicate that was prepared concurrently.
	}
	return stmt.(*sql.Stmt).QueryContext(ctx, args...)
}

func (*dialect) Classify(err error) error { return classify(err) }

func classify(err error) error {
	switch resultCode(err) {
	// A write checks its conditions first, so only corruption can make it violate a constraint.
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB, codes.SQLITE_CONSTRAINT:
		return fmt.Errorf("%w: %w", store.ErrDamaged, err)
	default:
		return fmt.Errorf("%w: %w", store.ErrUnavailable, err)
	}
}

func (*dialect) OneOf(list any) (condition string, arg any) {
	element := `value`
	if blobs, ok := list.([][]byte); ok { // JSON has no binary type.
		inHex := make([]string, len(blobs))
		for i, blob := range blobs {
			inHex[i] = hex.EncodeToString(blob)
		}
		list = inHex
		element = `unhex(value)`
	}
	text, _ := json.Marshal(list) // Marshaling numbers or strings cannot fail.
	return `IN (SELECT ` + element + ` FROM json_each($1))`, string(text)
}

func (*dialect) Contains(text, part string) string { return `instr(` + text + `, ` + part + `) > 0` }

func (*dialect) JSONElements(array string) string { return `json_each(` + array + `)` }

// resultCode returns the primary SQLite result code of err, or zero if err does not come from SQLite.
func resultCode(err error) int {
	if e, ok := errors.AsType[*driver.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}
