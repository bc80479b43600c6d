package main

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	memoryCheck = 10 * time.Second
	// A server that allocates more than busyBytes between two checks is busy.
	busyBytes = 16 << 20
	// quietChecks is enough for the server's caches to run out.
	quietChecks = 8
)

// returnMemory gives memory back to the system for a while after the server has
// been busy. Left to itself, the runtime would keep what a flood took for minutes.
func returnMemory(ctx context.Context) {
	allocated := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	var before uint64
	checksLeft := 0
	for {
		select {
		case <-time.After(memoryCheck):
		case <-ctx.Done():
			return
		}
		metrics.Read(allocated)
		if allocated[0].Value.Uint64()-before > busyBytes {
			checksLeft = quietChecks
		} else if checksLeft > 0 {
			checksLeft--
			debug.FreeOSMemory()
		}
		before = allocated[0].Value.Uint64()
	}
}
