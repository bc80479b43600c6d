//go:build unix

package gomocup

import (
	"os/exec"
	"syscall"
)

// isolate makes cmd start in its own process group, so that killAll can kill its children too.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
}

func killAll(cmd *exec.Cmd) {
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // This fails if all the processes have already exited.
}
