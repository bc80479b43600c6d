//go:build unix

package screen

import (
	"io"
	"os"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"
)

// A stopMsg reports a SIGTSTP sent by another process.
type stopMsg struct{}

// relayStops sends a stopMsg to p for each SIGTSTP, until the returned function is called.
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

// suspendCmd returns the command that suspends the process for Ctrl-Z or SIGTSTP, and nil for any other message.
//
// Ctrl-Z stops the whole process group, as a terminal would. tea.Suspend cannot be used, because SIGTSTP no longer
// stops a Go process once the process has installed a handler for it.
func suspendCmd(msg tea.Msg) tea.Cmd {
	if key, ok := msg.(tea.KeyPressMsg); ok && key.String() == "ctrl+z" {
		return tea.Exec(stop{wholeJob: true}, nil)
	} else if _, ok := msg.(stopMsg); ok {
		return tea.Exec(stop{}, nil)
	}
	return nil
}

// A stop suspends the process. It is a tea.ExecCommand, so the terminal is restored while it runs. Run returns when
// the process receives SIGCONT.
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
