//go:build unix && !linux

package gomocup

import "syscall"

func dieWithParent(*syscall.SysProcAttr) {}
