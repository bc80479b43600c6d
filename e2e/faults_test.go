//go:build linux

package e2e

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

var (
	faultCount = flag.Int("faults", 20, "how many faults to inject on each store")
	faultSeed  = flag.Uint64("seed", 1, "chooses the faults and what the players do")
)

// TestGuaranteesHoldUnderFaults runs real servers under concurrent players and
// watchers (workload_test.go), harms them, and then checks all that any client
// saw (verdict_test.go).
func TestGuaranteesHoldUnderFaults(t *testing.T) {
	testenv.Long(t)
	t.Run("sqlite", func(t *testing.T) { newCluster(t, nil, 1).injectFaults() })
	t.Run("postgres", func(t *testing.T) { newCluster(t, testenv.PostgresPair(t, true), 3).injectFaults() })
}

// A cluster is servers on one store, each behind a wire that can be cut.
type cluster struct {
	*testing.T
	db        *testenv.Pair // It is nil for SQLite.
	servers   []*server
	wires     []*wire
	clients   []pb.TicTacToeClient
	directors []pb.TournamentsClient
	// outages are times in which nothing can have been committed, and which are
	// long enough that no clock may count them.
	outages []span
}

func newCluster(t *testing.T, db *testenv.Pair, size int) *cluster {
	c := &cluster{T: t, db: db}
	for i := range size {
		var args []string
		if db != nil {
			args = append(args, "--db", db.URL)
		}
		c.servers = append(c.servers, newServer(t, args...))
		c.wires = append(c.wires, newWire(t, c.servers[i].addr))
		conn := dial(t, c.wires[i].Addr().String())
		c.clients = append(c.clients, pb.NewTicTacToeClient(conn))
		c.directors = append(c.directors, pb.NewTournamentsClient(conn))
	}
	return c
}

type span struct{ from, to time.Time }

// These are a little more than the gaps that docs/api.md calls outages.
const (
	shortestFailure = 200 * time.Millisecond
	shortestStall   = 2200 * time.Millisecond
)

// outage notes that nothing can be committed while wait runs.
func (c *cluster) outage(wait func()) {
	shortest := shortestFailure
	if c.db != nil { // A server may spend the whole time in one attempt to connect.
		shortest = shortestStall
	}
	from := time.Now()
	wait()
	if time.Since(from) >= shortest {
		c.outages = append(c.outages, span{from, time.Now()})
	}
}

// A fault harms server i or its store, and calls linger before it mends that.
type fault func(i int, linger func())

func (c *cluster) faults() map[string]fault {
	faults := map[string]fault{
		"kill -9": func(i int, linger func()) {
			c.servers[i].kill()
			if len(c.servers) == 1 {
				c.outage(linger)
			} else {
				linger()
			}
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
			// A server cannot know of this outage until one of its writes has failed.
			wait.Until(c, "a write to fail", func() bool {
				return unanswered(failure(c.clients[i].CreatePlayer(wait.Context(c), &pb.CreatePlayerRequest{Name: "probe"})))
			})
			c.outage(linger)
			c.refuseWrites(i, false)
		},
		"stalled write": func(_ int, linger func()) {
			unlock := testenv.LockStore(c, c.store())
			c.outage(func() {
				time.Sleep(shortestStall)
				linger()
			})
			unlock()
		},
		"rude neighbour": c.beRude,
	}
	if c.db != nil {
		faults["database crash"] = func(_ int, linger func()) {
			c.db.Crash()
			c.outage(linger)
			c.db.Start()
		}
		faults["LISTEN killed"] = func(int, func()) { c.db.Disconnect("tictactoe listener") }
		faults["promotion"] = c.promote
	}
	return faults
}

func (c *cluster) store() string {
	if c.db != nil {
		return c.db.URL
	}
	return c.servers[0].file()
}

// promote loses the primary. Two times in three the standby has been away first, so
// that the primary has commits which it lacks.
func (c *cluster) promote(i int, linger func()) {
	// The outage is counted only from when a server has really stopped, however long that takes.
	if i == 0 {
		c.db.Crash()
		c.outage(c.db.Promote)
	} else {
		c.db.StopStandby()
		c.outage(func() {
			linger()
			c.db.Crash()
			c.db.StartStandby()
			c.db.Promote()
		})
	}
	c.db.RebuildStandby()
}

// beRude sends stale tokens, unknown ids and calls that it hangs up on, from the
// address of the players.
func (c *cluster) beRude(i int, linger func()) {
	conn := dial(c.T, c.servers[i].addr)
	defer conn.Close()
	rude := pb.NewTicTacToeClient(conn)
	me, err := rude.CreatePlayer(wait.Context(c), &pb.CreatePlayerRequest{Name: "rude"})
	if err != nil && !unanswered(err) {
		c.Fatal(err)
	}
	ctx, stop := context.WithCancel(c.Context())
	var calling sync.WaitGroup
	for n := range 64 {
		calling.Go(func() {
			for ctx.Err() == nil {
				hurried, cancel := context.WithTimeout(withToken(ctx, me.GetToken()), time.Duration(1+n)*time.Millisecond)
				switch n % 4 {
				case 0:
					_, _ = rude.Resign(withToken(ctx, fmt.Sprint("stale", rand.Int())), &pb.ResignRequest{})
				case 1:
					_, _ = rude.GetStatus(ctx, &pb.GetStatusRequest{GameId: "0000-0000-0000-0000"})
				case 2:
					_, _ = rude.FindMatch(hurried, &pb.FindMatchRequest{Rules: &pb.Rules{Size: new(int32(9))}})
				default:
					_, _ = rude.ListGames(hurried, &pb.ListGamesRequest{Filter: pb.ListGamesRequest_FILTER_LIVE})
				}
				cancel()
			}
		})
	}
	linger()
	stop()
	calling.Wait()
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
	must.NoError(c, unix.Prlimit(c.servers[i].cmd.Process.Pid, unix.RLIMIT_FSIZE, &limit, nil))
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
		s.args = append(s.args, "--no-limits")
		s.crashAndRestart()
	}
	c.Logf("seed %d; faults: %v", *faultSeed, injected)
	w.check()
}
