package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// The heap may grow by half between collections, or by headroom if that is more.
const headroom = 64 << 20

// manageMemory tunes the garbage collector for a server, unless GOGC does. By
// default a small heap is collected all the time, a large one doubles, and what
// a flood leaves behind is kept for minutes.
func manageMemory(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"},
		{Name: "/gc/heap/allocs:bytes"}, {Name: "/sched/goroutines:goroutines"},
	}
	var allocated, settledAt, peak uint64
	settling := 0 // seconds since heavy use ended, if it has
	for ticker := time.NewTicker(time.Second); ; {
		metrics.Read(samples)
		live, goroutines := samples[0].Value.Uint64()+samples[1].Value.Uint64(), samples[3].Value.Uint64()
		debug.SetGCPercent(int(max(50, 100*headroom/max(live, 4<<20))))

		quiet := samples[2].Value.Uint64()-allocated < 1<<20
		allocated, peak = samples[2].Value.Uint64(), max(peak, goroutines)
		// When it goes quiet after heavy use, or once many have left, give memory
		// back: at once, and twice more as the server's caches run out.
		owed := allocated-settledAt > max(live, 16<<20) || peak > 1000+goroutines*3/2
		if quiet && owed {
			settledAt, peak, settling = allocated, goroutines, 1
		}
		if settling == 1 || settling == 15 || settling == 75 {
			debug.FreeOSMemory()
		}
		if settling > 0 {
			settling++
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}
