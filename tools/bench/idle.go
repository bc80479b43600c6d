package main

import (
	"database/sql"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib" // Registers the driver.

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// idle measures the CPU use and disk writes of an idle server. Its games are a day from their deadlines, one bot is
// connected, and one player is waiting for an opponent. With -postgres, the database must run on this machine, and
// the I/O statistics of its processes must be readable.
func (b *bench) idle() {
	p := b.serverOnChosenStore(noLimits)
	b.createGames(p, 10_000)
	c, ctx := b.signUp(p)
	must(c.Play(ctx))
	go func() { _, _ = c.FindMatch(ctx, &pb.FindMatchRequest{}) }() // The call ends when the server stops.

	writers := func() []int { return []int{p.cmd.Process.Pid} }
	if b.postgres != "" {
		db := must(sql.Open("pgx", b.postgres))
		defer db.Close()
		// Otherwise the writes that the setup leaves to autovacuum would be counted.
		must(db.ExecContext(b.ctx, `VACUUM ANALYZE`))
		time.Sleep(130 * time.Second)
		must(db.ExecContext(b.ctx, `CHECKPOINT`))
		writers = func() []int { return postgresProcesses(db) }
	}
	time.Sleep(5 * time.Second)
	// Five minutes include Go's periodic garbage collections and one PostgreSQL checkpoint.
	const watched = 5 * time.Minute
	processes := writers()
	cpu, written := p.cpu(), bytesWritten(processes)
	time.Sleep(watched)
	cpu, written = p.cpu()-cpu, bytesWritten(processes)-written
	fmt.Printf("  10,000 open games, each watched: %.2f%% of a core, and %.0f MB written per day\n",
		100*float64(cpu)/float64(watched), float64(written)/1e6*float64(24*time.Hour)/float64(watched))
}

// postgresProcesses returns the process IDs of the database's sessions and background workers.
func postgresProcesses(db *sql.DB) (pids []int) {
	rows := must(db.Query(`SELECT pid FROM pg_stat_activity WHERE backend_type <> 'autovacuum worker'`))
	defer rows.Close()
	for rows.Next() {
		var pid int
		check(rows.Scan(&pid))
		pids = append(pids, pid)
	}
	check(rows.Err())
	return pids
}

var writeBytes = regexp.MustCompile(`(?m)^write_bytes: (\d+)`)

// bytesWritten returns the total number of bytes that the processes have written to disk.
func bytesWritten(pids []int) (total int64) {
	for _, pid := range pids {
		io := must(os.ReadFile(fmt.Sprintf("/proc/%d/io", pid)))
		total += must(strconv.ParseInt(string(writeBytes.FindSubmatch(io)[1]), 10, 64))
	}
	return total
}
