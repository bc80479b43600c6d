//go:build !unix

package atomicfile

import "io/fs"

// CopyOwner does nothing, because a new file here inherits its access rules from its directory.
func CopyOwner(string, fs.FileInfo) error { return nil }
