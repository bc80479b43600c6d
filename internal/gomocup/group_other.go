//go:build !unix

package gomocup

import "os/exec"

func isolate(*exec.Cmd) {}

// killAll can reach only the program itself.
func killAll(cmd *exec.Cmd) {
	_ = cmd.Process.Kill() // This fails if it has gone.
}
