package clientbot

import (
	"context"
	"os"
	"os/exec"
	"time"

	"github.com/tictactoe/tictactoe/internal/procgroup"
)

// A Process is a running Program. When it ends, its children are killed too, where the platform allows that.
type Process struct {
	cmd    *exec.Cmd
	output *output
	exited chan struct{}
}

// Start starts the program as the player who has the token, on the server at HOST:PORT. If dir is empty, the program
// runs in the current directory. onLine is called with each line of its standard output and standard error. The lines
// are safe to print, and do not contain the token.
func (p *Program) Start(dir, server, token string, onLine func(string)) (*Process, error) {
	executable, err := p.executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(executable, p.Command[1:]...)
	process := &Process{cmd: cmd, output: &output{token: token, onLine: onLine}, exited: make(chan struct{})}
	cmd.Dir = dir
	cmd.Env = environment(cmd.Environ(), server, token)
	cmd.Stdout, cmd.Stderr = process.output, process.output
	cmd.WaitDelay = 100 * time.Millisecond // A child process might keep the output pipe open.
	procgroup.Isolate(cmd)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = cmd.Wait() // Status reports the exit status.
		procgroup.Kill(cmd)
		process.output.endLine()
		close(process.exited)
	}()
	return process, nil
}

// Exited returns a channel that is closed after the process has exited.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// HasExited reports whether the process has exited.
func (p *Process) HasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Status returns the exit status. The process must have exited.
func (p *Process) Status() *os.ProcessState { return p.cmd.ProcessState }

// LastLines returns the last few lines of output. The process must have exited.
func (p *Process) LastLines() []string { return p.output.last }

// Kill kills the process, and waits for it to exit.
func (p *Process) Kill() {
	if !p.HasExited() {
		procgroup.Kill(p.cmd)
		<-p.exited
	}
}

// Stop lets the process exit by itself until ctx ends, and then kills it.
func (p *Process) Stop(ctx context.Context) {
	select {
	case <-p.exited:
	case <-ctx.Done():
		p.Kill()
	}
}
