//go:build linux || darwin || freebsd

package sqlite

import "golang.org/x/sys/unix"

func freeSpace(dir string) (int64, error) {
	var fs unix.Statfs_t
	if err := unix.Statfs(dir, &fs); err != nil {
		return 0, err
	} else if fs.Blocks == 0 { // Some file systems do not report a size.
		return 0, unix.ENOTSUP
	}
	return int64(fs.Bavail) * int64(fs.Bsize), nil //nolint:unconvert // The types differ between systems.
}
