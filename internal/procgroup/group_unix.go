//go:build unix

package procgroup

import (
	"os/exec"
	"syscall"
)

// Isolate makes cmd start in its own process group, so that Kill can kill its children too.
func Isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
}

// Kill kills the process group of a command that has been isolated and started.
func Kill(cmd *exec.Cmd) {
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // This fails if all the processes have already exited.
}
