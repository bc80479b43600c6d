package main

import (
	"database/sql"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib" // This registers the driver.

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// idle measures a server whose games are a day from their deadlines, with a bot connected and a player
// waiting for an opponent. With a URL it uses PostgreSQL, which must run on this machine and let us read
// what its processes write.
func (b *bench) idle() {
	args := []string{noLimits}
	if b.postgres != "" {
		args = append(args, "--db", b.postgres)
	}
	p := b.server(args...)
	b.createGames(p, 10_000)
	c, ctx := b.signUp(p)
	must(c.Play(ctx))
	go func() { _, _ = c.FindMatch(ctx, &pb.FindMatchRequest{}) }() // It ends with the server.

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
	const watched = 5 * time.Minute // This takes in Go's forced collections, and one of PostgreSQL's checkpoints.
	processes := writers()
	cpu, written := p.cpu(), bytesWritten(processes)
	time.Sleep(watched)
	cpu, written = p.cpu()-cpu, bytesWritten(processes)-written
	fmt.Printf("  10,000 open games, each watched: %.2f%% of a core, and %.0f MB written a day\n",
		100*float64(cpu)/float64(watched), float64(written)/1e6*float64(24*time.Hour)/float64(watched))
}

// postgresProcesses returns the database's sessions and its background processes.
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

// bytesWritten returns how much some processes have sent to the disk.
func bytesWritten(pids []int) (total int64) {
	for _, pid := range pids {
		io := must(os.ReadFile(fmt.Sprintf("/proc/%d/io", pid)))
		total += must(strconv.ParseInt(string(writeBytes.FindSubmatch(io)[1]), 10, 64))
	}
	return total
}
