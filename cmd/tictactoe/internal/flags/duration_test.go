package flags

import (
	"testing"
	"time"
)

func TestDurations(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"0": 0, "1 min": time.Minute, "1d12h": 36 * time.Hour, "1.5 Days": 36 * time.Hour, "2w": 14 * day,
		"1m30s": 90 * time.Second, "1 hour, 30 mins": 90 * time.Minute,
		"100ms": 100 * time.Millisecond, "+.5s": time.Second / 2, "7µs": 7 * time.Microsecond,
	} {
		if got, err := parseDuration(text); got != want || err != nil {
			t.Errorf("parseDuration(%q) = %v, %v, want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "30", "1m30", "-1s", "1,5h", "3M", "1 month", "999999d", "s"} {
		if got, err := parseDuration(text); err == nil {
			t.Errorf("parseDuration(%q) = %v, want an error", text, got)
		}
	}
}
