package main

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"time"
)

const (
	memoryCheck = 10 * time.Second
	// A server that allocates more than busyBytes between two checks is busy.
	busyBytes = 16 << 20
)

// returnMemory gives memory back to the system when the server goes quiet after
// being busy. Left to itself, the runtime would keep what a flood took for minutes.
func returnMemory(ctx context.Context) {
	// A collection is costly, so there is one at once and one as each cache runs out.
	collectAfter := []time.Duration{memoryCheck, 2 * memoryCheck, 7 * memoryCheck}
	allocated := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	var before uint64
	var quiet time.Duration
	for {
		select {
		case <-time.After(memoryCheck):
		case <-ctx.Done():
			return
		}
		metrics.Read(allocated)
		quiet += memoryCheck
		if allocated[0].Value.Uint64()-before > busyBytes {
			quiet = 0
		}
		before = allocated[0].Value.Uint64()
		if slices.Contains(collectAfter, quiet) {
			debug.FreeOSMemory()
		}
	}
}
