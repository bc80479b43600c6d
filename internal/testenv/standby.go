//go:build unix

package testenv

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// A Pair is a database on a primary server with a standby. Its URL lists both servers. The methods of Database act
// on the current primary.
type Pair struct {
	*Database
	standby  *server
	settings string
}

// PostgresPair returns a database on two temporary servers. If synchronous is true, each commit waits for the standby.
func PostgresPair(t testing.TB, synchronous bool) *Pair {
	t.Helper()
	p := &Pair{Database: PostgresToCrash(t), standby: newServer(t)}
	p.settings = "wal_retrieve_retry_interval = 100ms\nwal_keep_size = 128MB\nmax_wal_size = 256MB\n"
	if synchronous {
		p.settings += "synchronous_standby_names = '*'\n"
	}
	standby := p.standby
	t.Cleanup(func() { _ = standby.lifeline.Close() })
	p.URL = p.URLAt(p.server.addr, p.standby.addr) + "?target_session_attrs=read-write"
	p.server.configure(t, p.settings)
	p.server.run(t, "pg_ctl", "reload")
	p.RebuildStandby()
	return p
}

// StandbyAddr returns the HOST:PORT of the standby.
func (p *Pair) StandbyAddr() string { return p.standby.addr }

// AwaitStandby waits until the standby has received every commit so far.
func (p *Pair) AwaitStandby() {
	p.exec(p.server.url, `DO $$ DECLARE so_far pg_lsn := pg_current_wal_flush_lsn(); BEGIN
		WHILE NOT EXISTS (SELECT FROM pg_stat_replication WHERE flush_lsn >= so_far) LOOP
			PERFORM pg_sleep(0.01), pg_stat_clear_snapshot();
		END LOOP; END $$`)
}

// StopStandby crashes the standby.
func (p *Pair) StopStandby() { p.standby.crash(p.t) }

// StartStandby restarts the standby after StopStandby.
func (p *Pair) StartStandby() { p.standby.start(p.t) }

// Promote makes the standby the primary. Call it after the primary has crashed. The pair then has no standby until
// RebuildStandby is called.
func (p *Pair) Promote() {
	p.standby.run(p.t, "pg_ctl", "promote")
	p.server, p.standby = p.standby, p.server
}

// RebuildStandby makes a new standby from the primary.
func (p *Pair) RebuildStandby() {
	old, err := filepath.Glob(filepath.Join(p.standby.data, "*"))
	must.NoError(p.t, err)
	for _, name := range old {
		must.NoError(p.t, os.RemoveAll(name))
	}
	host, port, _ := net.SplitHostPort(p.server.addr)
	primary := fmt.Sprintf("host=%s port=%s user=test", host, port)
	p.standby.run(p.t, "pg_basebackup", "--dbname", primary, "--pgdata", p.standby.data,
		"--checkpoint=fast", "--no-sync", "--no-manifest", "--write-recovery-conf")
	p.standby.configure(p.t, p.settings+"primary_conninfo = '"+primary+"'\n")
	p.StartStandby()
}
