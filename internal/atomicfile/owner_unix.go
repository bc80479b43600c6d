//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

// CopyOwner sets the owner and group of the named file to those in from.
func CopyOwner(name string, from fs.FileInfo) error {
	owner := from.Sys().(*syscall.Stat_t)
	return os.Lchown(name, int(owner.Uid), int(owner.Gid))
}
