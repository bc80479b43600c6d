//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

// CopyOwner sets the owner and group of the named file to those of source.
func CopyOwner(name string, source fs.FileInfo) error {
	owner := source.Sys().(*syscall.Stat_t)
	return os.Lchown(name, int(owner.Uid), int(owner.Gid))
}
