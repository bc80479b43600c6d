//go:build linux

package e2e

import (
	"flag"
	"io"
	"maps"
	"math/rand/v2"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
)

var (
	faultCount = flag.Int("faults", 14, "how many faults to inject on each store")
	faultSeed  = flag.Uint64("seed", 1, "chooses the faults and what the players do")
)

// TestGuaranteesHoldUnderFaults runs real servers under concurrent players and
// watchers (workload_test.go), harms them, and then checks all that any client
// saw (verdict_test.go).
func TestGuaranteesHoldUnderFaults(t *testing.T) {
	long(t)
	t.Run("sqlite", func(t *testing.T) { newCluster(t, nil, 1).injectFaults() })
	t.Run("postgres", func(t *testing.T) { newCluster(t, testenv.PostgresToCrash(t), 3).injectFaults() })
}

// A cluster is servers on one store, each behind a wire that can be cut.
type cluster struct {
	*testing.T
	db      *testenv.Database // nil for SQLite
	servers []*server
	wires   []*wire
	clients []pb.TicTacToeClient
}

func newCluster(t *testing.T, db *testenv.Database, size int) *cluster {
	c := &cluster{T: t, db: db}
	for i := range size {
		args := []string{"--no-limits"}
		if db != nil {
			args = append(args, "--db", db.URL)
		}
		c.servers = append(c.servers, newServer(t, args...))
		c.wires = append(c.wires, newWire(t, c.servers[i].addr))
		c.clients = append(c.clients, pb.NewTicTacToeClient(dial(t, c.wires[i].Addr().String())))
	}
	return c
}

// A fault harms server i or its store, and calls linger before it mends that.
type fault func(i int, linger func())

func (c *cluster) faults() map[string]fault {
	faults := map[string]fault{
		"kill -9": func(i int, linger func()) {
			c.servers[i].kill()
			linger()
			c.servers[i].start()
		},
		"SIGTERM": func(i int, _ func()) {
			c.servers[i].signal(syscall.SIGTERM)
			c.servers[i].wait(0)
			c.servers[i].start()
		},
		"pause": func(i int, linger func()) {
			c.servers[i].signal(syscall.SIGSTOP)
			linger()
			c.servers[i].signal(syscall.SIGCONT)
		},
		"cut before the reply": func(i int, _ func()) { c.wires[i].cut() },
		"writes refused": func(i int, linger func()) {
			c.refuseWrites(i, true)
			linger()
			c.refuseWrites(i, false)
		},
	}
	if c.db != nil {
		faults["database crash"] = func(_ int, linger func()) {
			c.db.Crash()
			linger()
			c.db.Start()
		}
		faults["LISTEN killed"] = func(int, func()) { c.db.Disconnect("tictactoe listener") }
	}
	return faults
}

func (c *cluster) refuseWrites(i int, refuse bool) {
	if c.db != nil {
		c.db.SetReadOnly(refuse)
		return
	}
	limit := unix.Rlimit{Cur: unix.RLIM_INFINITY, Max: unix.RLIM_INFINITY}
	if refuse {
		limit.Cur = 0 // No file may be written past its first 0 bytes.
	}
	must(0, unix.Prlimit(c.servers[i].cmd.Process.Pid, unix.RLIMIT_FSIZE, &limit, nil))
}

func (c *cluster) injectFaults() {
	w := startWorkload(c)
	r, faults := rand.New(rand.NewPCG(*faultSeed, 0)), c.faults()
	names, injected := slices.Sorted(maps.Keys(faults)), map[string]int{}
	for n := range *faultCount {
		if n%len(names) == 0 {
			r.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		}
		name, harm := names[n%len(names)], time.Duration(r.IntN(1400))*time.Millisecond
		w.awaitProgress() // so that each fault strikes a cluster at work
		faults[name](r.IntN(len(c.servers)), func() { time.Sleep(harm) })
		injected[name]++
	}
	w.finish()

	for _, s := range c.servers { // The final logs come from the disk, not from memory.
		s.crashAndRestart()
	}
	c.Logf("seed %d; faults: %v", *faultSeed, injected)
	w.check()
}

// A wire carries connections to a server.
type wire struct {
	net.Listener
	deaf  atomic.Bool
	conns sync.Map
}

func newWire(t *testing.T, to string) *wire {
	w := &wire{Listener: must(net.Listen("tcp", "127.0.0.1:0"))}
	t.Cleanup(func() { _ = w.Close() })
	go func() {
		for near, err := w.Accept(); err == nil; near, err = w.Accept() {
			go w.carry(near, to)
		}
	}()
	return w
}

func (w *wire) carry(near net.Conn, to string) {
	defer near.Close()
	far, err := net.Dial("tcp", to)
	if err != nil {
		return
	}
	w.conns.Store(near, nil)
	defer w.conns.Delete(near)
	go func() {
		_, _ = io.Copy(far, near)
		_ = far.Close()
	}()
	for buffer, lost := make([]byte, 1<<15), false; ; {
		n, err := far.Read(buffer)
		if lost = lost || w.deaf.Load(); !lost {
			_, _ = near.Write(buffer[:n])
		}
		if err != nil {
			return
		}
	}
}

// cut lets requests through for a moment but not their replies, and hangs up.
func (w *wire) cut() {
	w.deaf.Store(true)
	time.Sleep(50 * time.Millisecond)
	w.deaf.Store(false)
	for conn := range w.conns.Range {
		_ = conn.(net.Conn).Close()
	}
}
