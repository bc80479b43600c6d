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
	faultCount = flag.Int("faults", 20, "number of faults to inject for each kind of database")
	faultSeed  = flag.Uint64("seed", 1, "random seed for the faults and the players' actions")
)

// TestGuaranteesHoldUnderFaults runs real servers with concurrent players and watchers (faultworkload_test.go),
// injects faults, and then checks every reply that any client received (faultcheck_test.go).
func TestGuaranteesHoldUnderFaults(t *testing.T) {
	testenv.Long(t)
	t.Run("sqlite", func(t *testing.T) { newCluster(t, nil, 1).injectFaults() })
	t.Run("postgres", func(t *testing.T) { newCluster(t, testenv.PostgresPair(t, true), 3).injectFaults() })
}

// A cluster is a set of servers that share one database. Each server is behind a proxy that can cut its connections.
type cluster struct {
	*testing.T
	db                *testenv.Pair // It is nil for SQLite.
	servers           []*server
	proxies           []*tcpProxy
	clients           []pb.TicTacToeClient
	tournamentClients []pb.TournamentsClient
	// outages lists the periods in which no commit was possible, and which were long enough that they must not
	// count against any clock.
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
		c.proxies = append(c.proxies, newTCPProxy(t, c.servers[i].addr))
		conn := dial(t, c.proxies[i].Addr().String())
		c.clients = append(c.clients, pb.NewTicTacToeClient(conn))
		c.tournamentClients = append(c.tournamentClients, pb.NewTournamentsClient(conn))
	}
	return c
}

type span struct{ from, to time.Time }

// These durations are slightly longer than the shortest gaps that docs/api.md defines as outages.
const (
	shortestFailure = 200 * time.Millisecond
	shortestStall   = 2200 * time.Millisecond
)

// outage calls wait, and records that period as an outage if it was long enough. The caller must ensure that no
// server can commit while wait runs.
func (c *cluster) outage(wait func()) {
	shortest := shortestFailure
	if c.db != nil { // A server might spend the whole period in one connection attempt, and see no failure.
		shortest = shortestStall
	}
	from := time.Now()
	wait()
	if time.Since(from) >= shortest {
		c.outages = append(c.outages, span{from, time.Now()})
	}
}

// A fault disrupts server i or its database. A fault that lasts for a while calls hold before it ends the disruption.
type fault func(i int, hold func())

func (c *cluster) faults() map[string]fault {
	faults := map[string]fault{
		"kill -9": func(i int, hold func()) {
			c.servers[i].kill()
			if len(c.servers) == 1 {
				c.outage(hold)
			} else {
				hold()
			}
			c.servers[i].start()
		},
		"SIGTERM": func(i int, _ func()) {
			c.servers[i].signal(syscall.SIGTERM)
			c.servers[i].wait(0)
			c.servers[i].start()
		},
		"pause": func(i int, hold func()) {
			c.servers[i].signal(syscall.SIGSTOP)
			hold()
			c.servers[i].signal(syscall.SIGCONT)
		},
		"cut before the reply": func(i int, _ func()) { c.proxies[i].cut() },
		"writes rejected": func(i int, hold func()) {
			c.rejectWrites(i, true)
			// A server cannot detect this outage until one of its writes has failed.
			wait.Until(c, "a write to fail", func() bool {
				probe := &pb.CreatePlayerRequest{Name: "probe"}
				return unanswered(errorOf(c.clients[i].CreatePlayer(wait.Context(c), probe)))
			})
			c.outage(hold)
			c.rejectWrites(i, false)
		},
		"stalled write": func(_ int, hold func()) {
			unlock := testenv.LockStore(c, c.store())
			c.outage(func() {
				time.Sleep(shortestStall)
				hold()
			})
			unlock()
		},
		"requests from an abusive client": c.sendAbusiveCalls,
	}
	if c.db != nil {
		faults["database crash"] = func(_ int, hold func()) {
			c.db.Crash()
			c.outage(hold)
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

// promote crashes the primary and promotes the standby. Two times out of three, it stops the standby first, so that
// the primary has commits that the standby lacks.
func (c *cluster) promote(i int, hold func()) {
	// The outage starts only once a PostgreSQL server has actually stopped, however long that takes.
	if i == 0 {
		c.db.Crash()
		c.outage(c.db.Promote)
	} else {
		c.db.StopStandby()
		c.outage(func() {
			hold()
			c.db.Crash()
			c.db.StartStandby()
			c.db.Promote()
		})
	}
	c.db.RebuildStandby()
}

// sendAbusiveCalls sends invalid tokens, unknown IDs and calls that it quickly cancels. The calls come from the same
// address as the players' calls.
func (c *cluster) sendAbusiveCalls(i int, hold func()) {
	conn := dial(c.T, c.servers[i].addr)
	defer conn.Close()
	abuser := pb.NewTicTacToeClient(conn)
	me, err := abuser.CreatePlayer(wait.Context(c), &pb.CreatePlayerRequest{Name: "abuser"})
	if err != nil && !unanswered(err) {
		c.Fatal(err)
	}
	ctx, stop := context.WithCancel(c.Context())
	var calling sync.WaitGroup
	for n := range 64 {
		calling.Go(func() {
			for ctx.Err() == nil {
				timeout := time.Duration(1+n) * time.Millisecond
				shortCtx, cancel := context.WithTimeout(withToken(ctx, me.GetToken()), timeout)
				switch n % 4 {
				case 0:
					_, _ = abuser.Resign(withToken(ctx, fmt.Sprint("stale", rand.Int())), &pb.ResignRequest{})
				case 1:
					_, _ = abuser.GetStatus(ctx, &pb.GetStatusRequest{GameId: "0000-0000-0000-0000"})
				case 2:
					_, _ = abuser.FindMatch(shortCtx, &pb.FindMatchRequest{Rules: &pb.Rules{Size: new(int32(9))}})
				default:
					_, _ = abuser.ListGames(shortCtx, &pb.ListGamesRequest{Filter: pb.ListGamesRequest_FILTER_LIVE})
				}
				cancel()
			}
		})
	}
	hold()
	stop()
	calling.Wait()
}

func (c *cluster) rejectWrites(i int, reject bool) {
	if c.db != nil {
		c.db.SetReadOnly(reject)
		return
	}
	limit := unix.Rlimit{Cur: unix.RLIM_INFINITY, Max: unix.RLIM_INFINITY}
	if reject {
		limit.Cur = 0 // With a file size limit of zero, every write to a file fails.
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
		name, duration := names[n%len(names)], time.Duration(r.IntN(1400))*time.Millisecond
		if n == *faultCount/2 { // From here on, every server that starts loads the ladder from a snapshot.
			w.ladder.awaitSnapshot()
		}
		w.awaitProgress() // Each fault must hit a cluster that is serving calls.
		faults[name](r.IntN(len(c.servers)), func() { time.Sleep(duration) })
		injected[name]++
	}
	w.finish()

	for _, s := range c.servers { // Restart, so that the final logs are read from disk and not from memory.
		s.args = append(s.args, "--no-limits")
		s.crashAndRestart()
	}
	c.Logf("seed %d; faults: %v", *faultSeed, injected)
	w.check()
}
