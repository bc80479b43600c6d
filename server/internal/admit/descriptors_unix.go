//go:build unix

package admit

import (
	"math"
	"syscall"
)

// descriptorLimit returns the maximum number of files that this process can have open.
func descriptorLimit() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}
