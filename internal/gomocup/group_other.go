//go:build !unix

package gomocup

import "os/exec"

func isolate(*exec.Cmd) {}

// killAll kills only the process itself, because its children cannot be found on this platform.
func killAll(cmd *exec.Cmd) {
	_ = cmd.Process.Kill() // This fails if the process has already exited.
}
