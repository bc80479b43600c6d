//go:build unix

package game

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// isBrokenPipe reports whether w is known to be a pipe whose reader has closed it. It does not write to w.
func isBrokenPipe(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	polled := []unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLOUT}}
	_, err := unix.Poll(polled, 0)
	return err == nil && polled[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
}
