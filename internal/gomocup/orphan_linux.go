package gomocup

import "syscall"

// dieWithParent makes the kernel kill the engine when the manager exits, even if the manager gets SIGKILL.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
