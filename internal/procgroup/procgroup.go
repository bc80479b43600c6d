// Package procgroup runs a program in its own process group. Ctrl-C in the terminal then does not reach the program,
// and it can be killed together with its children.
package procgroup
