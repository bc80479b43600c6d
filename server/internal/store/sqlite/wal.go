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

// After a crash, the last commits are in the write-ahead log next to the database file. If the file is then replaced,
// SQLite would apply the old log to the new file and corrupt it. To detect this, each run of a server has a random
// run ID. The server writes the ID to the database file at startup, and to the log with each durable heartbeat.
// If the two IDs differ, the log belongs to a different file.

var errStrayWAL = errors.New("the file has been replaced or emptied since a crash, " +
	"and the write-ahead log next to it belongs to the previous file")

func walOf(path string) string { return path + "-wal" }

func setRunIDSQL(run int32) string { return fmt.Sprintf(`PRAGMA user_version = %d`, run) }

// beginRun writes a new run ID to the database file, and switches the database to WAL mode. This process must have
// no other open connection to the database.
func beginRun(ctx context.Context, conn *sql.Conn) (run int32, err error) {
	// Outside WAL mode, the ID is written directly to the database file. If that fails because the disk is full or
	// another program is reading, the old ID is reused.
	var mode string
	if conn.QueryRowContext(ctx, `PRAGMA journal_mode = DELETE`).Scan(&mode) == nil && mode == "delete" {
		_, _ = conn.ExecContext(ctx, setRunIDSQL(rand.Int32()))
	}
	if _, err := conn.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
		return 0, err
	}
	err = conn.QueryRowContext(ctx, `PRAGMA user_version`).Scan(&run)
	return run, err
}

// checkWAL returns errStrayWAL if the write-ahead log next to a file belongs to a different file. It modifies neither.
// This process must not have the file open, because closing the file here would release the process's POSIX locks.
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
	db, err := connect(path, "mode=ro&"+ignoreCorruptionOption)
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

// readHeader reads the header of the database file directly, ignoring the write-ahead log.
// The layout is documented at https://sqlite.org/fileformat.html.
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
