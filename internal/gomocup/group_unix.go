//go:build unix

package gomocup

import (
	"os/exec"
	"syscall"
)

// isolate gives a program a process group of its own, so that its children can be found.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
}

func killAll(cmd *exec.Cmd) {
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // This fails if they have all gone.
}
