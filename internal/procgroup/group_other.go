//go:build !unix

package procgroup

import "os/exec"

// Isolate does nothing, because this platform has no process groups.
func Isolate(*exec.Cmd) {}

// Kill kills only the process itself, because its children cannot be found on this platform.
func Kill(cmd *exec.Cmd) {
	_ = cmd.Process.Kill() // This fails if the process has already exited.
}
