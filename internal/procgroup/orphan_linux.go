package procgroup

import "syscall"

// dieWithParent makes the kernel kill the process when this program exits, even if this program gets SIGKILL.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
