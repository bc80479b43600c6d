package gomocup

import (
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// endPatience is how long a program gets to exit once it has been told to.
const endPatience = time.Second

// A Program is how to run an engine.
type Program struct {
	// Command is its name and its arguments.
	Command []string
	// Dir is its working directory. Empty means ours.
	Dir string
	// Trace, if set, is given each line that passes: ">" for one that is sent, "<" for
	// one that is received, and "!" for one on standard error. Calls may come at once.
	Trace func(direction, line string)
}

// A process is a running program. It is killed with all that it has started.
type process struct {
	program Program
	cmd     *exec.Cmd
	stdin   io.WriteCloser
	// replies yields the lines that matter, and is closed once the program has gone.
	replies chan string
	// exited is closed at the same time.
	exited chan struct{}

	mu sync.Mutex
	// lastStderr is the last line on standard error.
	lastStderr string
	// stray is the last line of output that the protocol does not have, since the last command.
	stray string
}

func startProcess(program Program) (*process, error) {
	p := &process{program: program, cmd: exec.Command(program.Command[0], program.Command[1:]...), replies: make(chan string, 64), exited: make(chan struct{})}
	p.cmd.Dir = program.Dir
	isolate(p.cmd)
	stdout, stdoutEnd := io.Pipe()
	stderr, stderrEnd := io.Pipe()
	p.cmd.Stdout, p.cmd.Stderr = stdoutEnd, stderrEnd
	p.cmd.WaitDelay = 100 * time.Millisecond // A child of the program may hold them open.
	var err error
	if p.stdin, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	var reading sync.WaitGroup
	reading.Go(func() { p.readReplies(stdout) })
	reading.Go(func() { p.readComplaints(stderr) })
	go func() {
		_ = p.cmd.Wait() // howItEnded tells of the outcome.
		killAll(p.cmd)
		stdoutEnd.Close()
		stderrEnd.Close()
		reading.Wait()
		close(p.exited)
		close(p.replies)
	}()
	return p, nil
}

func (p *process) trace(direction, line string) {
	if p.program.Trace != nil {
		p.program.Trace(direction, line)
	}
}

// readReplies never waits for the manager, so that an engine may chatter as much as it likes.
func (p *process) readReplies(r io.Reader) {
	for lines := newScanner(r); lines.Scan(); {
		line := strings.TrimSpace(lines.Text())
		if line == "" {
			continue
		}
		p.trace("<", line)
		word, _ := split(line)
		if _, isMove := parsePoint(line); isMove || word == "OK" || word == "ERROR" || word == "UNKNOWN" || word == "SUGGEST" {
			select {
			case p.replies <- line:
			default:
			}
		} else if word != "MESSAGE" && word != "DEBUG" {
			p.setStray(line)
		}
	}
}

func (p *process) setStray(line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stray = line
}

func (p *process) readComplaints(r io.Reader) {
	for lines := newScanner(r); lines.Scan(); {
		if line := strings.TrimSpace(lines.Text()); line != "" {
			p.trace("!", line)
			p.mu.Lock()
			p.lastStderr = line
			p.mu.Unlock()
		}
	}
}

// send writes lines. If that fails the program has gone, which its replies show.
func (p *process) send(lines ...string) {
	for _, line := range lines {
		p.trace(">", line)
	}
	_, _ = io.WriteString(p.stdin, strings.Join(lines, "\r\n")+"\r\n")
}

// howItEnded is for a program that has exited.
func (p *process) howItEnded() string {
	if p.lastStderr == "" {
		return p.cmd.ProcessState.String()
	}
	return fmt.Sprintf("%v, after printing %.200q", p.cmd.ProcessState, p.lastStderr)
}

// dropReplies discards what the program has said without being asked.
func (p *process) dropReplies() {
	for len(p.replies) > 0 {
		<-p.replies
	}
}

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// kill returns once the program has gone.
func (p *process) kill() {
	if !p.hasExited() {
		killAll(p.cmd)
		<-p.exited
	}
}

// end asks the program to exit, and kills it if it does not.
func (p *process) end() {
	if p.hasExited() {
		return
	}
	impatience := time.AfterFunc(endPatience, p.kill)
	defer impatience.Stop()
	p.send("END")
	<-p.exited
}
