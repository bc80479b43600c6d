package sqlite

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
)

// After a crash, the last commits are in a log beside the file. SQLite would apply
// that log to any file that has taken the name since, and ruin it. So each run of a
// server has a number, which it puts in the file as it starts and in the log with
// each durable heartbeat.

var errStrayWAL = errors.New("the file has been replaced or emptied since a crash, " +
	"and the write-ahead log next to it belongs to the previous file")

func walOf(path string) string { return path + "-wal" }

func markRun(run int32) string { return fmt.Sprintf(`PRAGMA user_version = %d`, run) }

// beginRun gives the file a new number, and puts it in WAL mode. No other
// connection of this process may be open.
func beginRun(ctx context.Context, conn *sql.Conn) (run int32, err error) {
	// Outside WAL mode the number goes straight into the file. That fails if the
	// disk is full or another program is reading, and then the old number stays.
	var mode string
	if conn.QueryRowContext(ctx, `PRAGMA journal_mode = DELETE`).Scan(&mode) == nil && mode == "delete" {
		_, _ = conn.ExecContext(ctx, markRun(rand.Int32()))
	}
	if _, err := conn.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
		return 0, err
	}
	err = conn.QueryRowContext(ctx, `PRAGMA user_version`).Scan(&run)
	return run, err
}

// checkWAL returns errStrayWAL unless a file's log is its own, and changes neither.
// This process must not have the file open, as closing it here would drop its locks.
func checkWAL(ctx context.Context, path string) error {
	if sizeOf(walOf(path)) == 0 {
		return nil
	}
	stray := fmt.Errorf("%w; restore a backup with 'tictactoe restore', or delete %s to continue without that log",
		errStrayWAL, walOf(path))
	usesWAL, runOfFile, err := readHeader(path)
	if err != nil {
		return err
	} else if !usesWAL {
		return stray
	}
	db, err := connect(path, "mode=ro&"+despiteDamage)
	if err != nil {
		return err
	}
	defer db.Close()
	var runOfLog int32
	if err := db.QueryRowContext(ctx, `PRAGMA user_version`).Scan(&runOfLog); err != nil {
		return err
	} else if runOfLog != runOfFile {
		return stray
	}
	return nil
}

// readHeader reads the file alone. The layout is at https://sqlite.org/fileformat.html.
func readHeader(path string) (usesWAL bool, run int32, err error) {
	f, err := os.Open(path)
	if err != nil {
		return false, 0, err
	}
	defer f.Close()
	var header [100]byte
	if _, err := f.ReadAt(header[:], 0); err != nil && !errors.Is(err, io.EOF) {
		return false, 0, err
	}
	const writeVersion, userVersion, wal = 18, 60, 2
	return header[writeVersion] == wal, int32(binary.BigEndian.Uint32(header[userVersion:])), nil
}
