package postgres

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/server/internal/store"
)

//go:embed commit.sql
var commitSQL string

// commitFunction is the name under which commitSQL is installed.
var commitFunction = fmt.Sprintf("commit_%.6x", sha256.Sum256([]byte(commitSQL)))

// installCommit installs the function, unless another server has.
func (s *Store) installCommit(ctx context.Context) error {
	var installed bool
	err := s.reader.DB.QueryRowContext(ctx, `SELECT to_regproc($1) IS NOT NULL`, commitFunction).Scan(&installed)
	if err == nil && !installed {
		_, err = s.reader.DB.ExecContext(ctx, strings.Replace(commitSQL, "VERSIONED_NAME", commitFunction, 1))
	}
	return err
}

// Commit implements store.Committer.
func (s *Store) Commit(writes []store.Write, tolerance time.Duration) (applied []bool, err error) {
	batch, err := json.Marshal(writes)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	row := s.writer.QueryRowContext(ctx, `SELECT `+commitFunction+`($1, $2, $3, $4)`,
		batch, store.Format, tolerance.Microseconds(), store.PulsePrecision.Microseconds())
	// Scan reads on to the end of the statement, so it reports a failed commit.
	var outcomes []byte
	if err := row.Scan(&outcomes); err != nil {
		return nil, classify(err)
	}
	err = json.Unmarshal(outcomes, &applied)
	return applied, err
}
