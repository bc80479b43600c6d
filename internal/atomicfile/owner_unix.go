//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

// CopyOwner gives a file the owner and the group of another.
func CopyOwner(name string, from fs.FileInfo) error {
	owner := from.Sys().(*syscall.Stat_t)
	return os.Lchown(name, int(owner.Uid), int(owner.Gid))
}
