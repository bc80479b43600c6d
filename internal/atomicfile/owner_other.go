//go:build !unix

package atomicfile

import "io/fs"

// CopyOwner does nothing on this platform, where a new file inherits its access rules from its directory.
func CopyOwner(string, fs.FileInfo) error { return nil }
