package memory

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestMemoryIsReturnedAfterEachBurstOfWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var allocated atomic.Uint64
		releases := make(chan time.Time, 100)
		readHeap := func() (total, live uint64) { return allocated.Load(), 0 }
		go manageHeap(t.Context(), readHeap, func() { releases <- time.Now() })
		// releasesInAnHour waits an hour, and returns the time of each release relative to since.
		releasesInAnHour := func(since time.Time) (delays []time.Duration) {
			time.Sleep(time.Hour)
			for len(releases) > 0 {
				delays = append(delays, (<-releases).Sub(since))
			}
			return delays
		}

		time.Sleep(checkInterval / 2) // The test acts between two checks.
		must.Equal(t, "the releases of a server that was never busy", releasesInAnHour(time.Now()), nil)
		for range 2 {
			for range 100 {
				allocated.Add(2 * busyBytes)
				time.Sleep(checkInterval)
			}
			lastBusyCheck := time.Now().Add(-checkInterval / 2)
			want := []time.Duration{10 * time.Second, 20 * time.Second, 70 * time.Second}
			must.Equal(t, "the releases after a burst", releasesInAnHour(lastBusyCheck), want)
		}
	})
}
