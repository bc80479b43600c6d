// Package memory tunes the garbage collector for a process that runs a server.
package memory

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"time"
)

const (
	checkInterval = time.Second
	// The server counts as busy if it allocates more than busyBytes between two checks.
	busyBytes = 2 << 20
	// ballastBytes is the size of the heap ballast. It lets a busy server accumulate that much more garbage between
	// collections.
	ballastBytes = 64 << 20
)

// Manage tunes garbage collection to the server's load until ctx is done.
//
// Go collects whenever the heap has doubled. With a small heap and many moves, that happens several times per second.
// So while the allocation rate is high and the live heap stays small, Manage holds a ballast: a large allocation
// that counts as live but is never accessed. It drops the ballast if the live heap grows, so that the ballast does not
// add to peak memory use during a load spike.
//
// When the server becomes idle, Manage also drops the ballast, and returns free memory to the operating system.
// Otherwise the runtime would keep the memory from a load spike for minutes.
func Manage(ctx context.Context) {
	heap := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/heap/live:bytes"}}
	readHeap := func() (total, live uint64) {
		metrics.Read(heap)
		return heap[0].Value.Uint64(), heap[1].Value.Uint64()
	}
	manageHeap(ctx, readHeap, debug.FreeOSMemory)
}

// manageHeap implements Manage, with the runtime calls passed in so that tests can replace them. readHeap
// returns the total bytes allocated so far and the bytes that are live.
func manageHeap(ctx context.Context, readHeap func() (total, live uint64), release func()) {
	// A forced collection is expensive, so an idle server runs only a few: one soon after it becomes idle, and
	// the others as its caches expire.
	collectAfter := []time.Duration{10 * time.Second, 20 * time.Second, 70 * time.Second}
	tunedByOperator := os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != ""
	var ballast []byte
	var totalBefore, liveBefore, liveWithBallast uint64
	idleTime := time.Hour // A server that has never been busy has nothing to release.
	for {
		select {
		case <-time.After(checkInterval):
		case <-ctx.Done():
			runtime.KeepAlive(ballast)
			return
		}
		total, live := readHeap()
		allocated := total - totalBefore
		totalBefore = total
		idleTime += checkInterval
		if allocated > busyBytes {
			idleTime = 0
		}
		churning := allocated > max(live/2, ballastBytes/4) && live < liveBefore+liveBefore/4
		liveBefore = live
		small := live < ballastBytes/2
		if churning && small && ballast == nil && !tunedByOperator {
			ballast = make([]byte, ballastBytes)
			liveWithBallast = live + ballastBytes
		} else if live > liveWithBallast+ballastBytes/4 {
			ballast = nil
		}
		if slices.Contains(collectAfter, idleTime) {
			ballast = nil
			release()
		}
	}
}
