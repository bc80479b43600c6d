package gomocup

import "syscall"

// dieWithParent ends a program even if its manager is killed outright.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
