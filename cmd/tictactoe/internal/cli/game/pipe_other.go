//go:build !unix

package game

import "io"

// isBrokenPipe always reports false, because on this system only a write reveals that a pipe has been closed.
func isBrokenPipe(io.Writer) bool { return false }
