package serve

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
	memoryCheck = time.Second
	// A server that allocates more than busyBytes between two checks is busy.
	busyBytes = 2 << 20
	// ballastBytes is how much more garbage a server at work may gather between collections.
	ballastBytes = 64 << 20
)

// manageMemory suits the garbage collector to a server's work, until ctx ends.
//
// Go collects whenever the heap has doubled, which for a small heap and many moves is
// several times a second. So while garbage comes fast and the live heap stays small,
// this holds a block that counts as live and is never touched. It drops the block if the
// live heap grows, so as not to add to the peak of a flood.
//
// When the server goes quiet it drops the block too, and gives memory back to the system. Left to
// itself, the runtime would keep what a flood took for minutes.
func manageMemory(ctx context.Context) {
	heap := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/heap/live:bytes"}}
	readHeap := func() (total, live uint64) {
		metrics.Read(heap)
		return heap[0].Value.Uint64(), heap[1].Value.Uint64()
	}
	manageHeap(ctx, readHeap, debug.FreeOSMemory)
}

// manageHeap is manageMemory for any heap. readHeap returns the bytes allocated so far and those that are live.
func manageHeap(ctx context.Context, readHeap func() (total, live uint64), release func()) {
	// A collection is costly, so there is one soon and one as each cache runs out.
	collectAfter := []time.Duration{10 * time.Second, 20 * time.Second, 70 * time.Second}
	tunedByOperator := os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != ""
	var ballast []byte
	var before, liveBefore, liveWithBallast uint64
	quiet := time.Hour
	for {
		select {
		case <-time.After(memoryCheck):
		case <-ctx.Done():
			runtime.KeepAlive(ballast)
			return
		}
		total, live := readHeap()
		allocated := total - before
		before = total
		quiet += memoryCheck
		if allocated > busyBytes {
			quiet = 0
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
		if slices.Contains(collectAfter, quiet) {
			ballast = nil
			release()
		}
	}
}
