//go:build unix

package screen

import (
	"io"
	"os"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"
)

// A stopMsg is a SIGTSTP from outside.
type stopMsg struct{}

// relayStops passes each SIGTSTP to a program, until the function that it returns is called.
func relayStops(p *tea.Program) (end func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTSTP)
	go func() {
		for range signals {
			p.Send(stopMsg{})
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}

// suspension returns what to do about Ctrl-Z or SIGTSTP, and nil for any other message.
//
// Ctrl-Z stops the whole job, as a terminal would. Once Go has caught SIGTSTP, that
// signal can no longer stop the process, so tea.Suspend will not do.
func suspension(msg tea.Msg) tea.Cmd {
	if key, ok := msg.(tea.KeyPressMsg); ok && key.String() == "ctrl+z" {
		return tea.Exec(stop{wholeJob: true}, nil)
	} else if _, ok := msg.(stopMsg); ok {
		return tea.Exec(stop{}, nil)
	}
	return nil
}

// A stop is a tea.ExecCommand, so it runs with the terminal restored. It lasts until
// the process is continued.
type stop struct{ wholeJob bool }

func (s stop) Run() error {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	pid := os.Getpid()
	if s.wholeJob {
		pid = 0
	}
	if err := syscall.Kill(pid, syscall.SIGSTOP); err != nil {
		return err
	}
	<-continued
	return nil
}

func (stop) SetStdin(io.Reader)  {}
func (stop) SetStdout(io.Writer) {}
func (stop) SetStderr(io.Writer) {}
