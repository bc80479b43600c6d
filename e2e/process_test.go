package e2e

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// An account simulates a user's account on a machine: a home directory and an environment in which programs run.
type account struct {
	*testing.T
	home string
	env  []string
}

// newTempDir returns a working directory for programs. It does not use t.TempDir, because a program's child
// processes might still write there after the program has exited, and t.TempDir would then fail the test.
// TestMain removes any files that are left, together with the binary.
func newTempDir(t *testing.T) string {
	dir := must.Do(os.MkdirTemp(filepath.Dir(binary), ""))(t) //nolint:usetesting // See above.
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func newAccount(t *testing.T) *account {
	home := newTempDir(t)
	path := filepath.Dir(binary) + string(os.PathListSeparator) + os.Getenv("PATH")
	return &account{t, home, []string{"HOME=" + home, "USER=ada", "PATH=" + path, watchForRaces(t)}}
}

// newBuilder returns an account that inherits the test process's environment, so it can use the same tools and caches.
func newBuilder(t *testing.T) *account {
	return &account{t, newTempDir(t), append(goBuildEnv(false), watchForRaces(t))}
}

// watchForRaces returns an environment variable that makes the test fail if a program, or any of its child
// processes, has a data race. Checking the exit status is not enough, because the tests kill many programs.
func watchForRaces(t *testing.T) string {
	dir := newTempDir(t)
	t.Cleanup(func() {
		for _, file := range must.Do(os.ReadDir(dir))(t) {
			t.Errorf("a program has a data race:\n%s", must.Do(os.ReadFile(filepath.Join(dir, file.Name())))(t))
		}
	})
	return fmt.Sprintf("GORACE=log_path='%s' atexit_sleep_ms=0", filepath.Join(dir, "race"))
}

// A process is a running program. Its standard output and standard error are merged.
type process struct {
	t     *testing.T
	cmd   *exec.Cmd
	stdin io.WriteCloser
	ended chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
	read   int
}

func (a *account) start(args ...string) *process {
	return a.startProgram(a.home, binary, args...)
}

func (a *account) startProgram(dir, program string, args ...string) *process {
	p := &process{t: a.T, cmd: exec.CommandContext(a.Context(), program, args...), ended: make(chan struct{})}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = dir, a.env, p, p, time.Second
	p.stdin = must.Do(p.cmd.StdinPipe())(a)
	must.NoError(a, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // process.wait checks the exit status.
		close(p.ended)
	}()
	a.Cleanup(func() { <-p.ended })
	return p
}

// run runs the binary with no input, checks its exit status, and returns its output.
func (a *account) run(status int, args ...string) string {
	a.Helper()
	p := a.start(args...)
	_ = p.stdin.Close()
	return p.wait(status)
}

// shell runs a command line in bash, after applying the given pairs of old and new strings to it.
func (a *account) shell(command string, replacements ...string) *process {
	command = strings.NewReplacer(replacements...).Replace(command)
	return a.startProgram(a.home, testenv.Program(a.T, "bash"), "-c", "exec "+command)
}

// write creates an executable file in the account's home directory.
func (a *account) write(name, content string) {
	must.NoError(a, os.WriteFile(filepath.Join(a.home, name), []byte(content), 0o700))
}

func (a *account) read(name string) string {
	return string(must.Do(os.ReadFile(filepath.Join(a.home, name)))(a))
}

func (a *account) readCSV(name string) [][]string {
	return must.Do(csv.NewReader(strings.NewReader(a.read(name))).ReadAll())(a)
}

func (p *process) Write(b []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(b)
}

func (p *process) text() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

func (p *process) send(line string) {
	p.t.Helper()
	must.Do(fmt.Fprintln(p.stdin, line))(p.t)
}

// expect waits for pattern to match the unread output, and marks the output as read up to the end of the match.
// It returns the last capture group, or the whole match if there are no groups.
func (p *process) expect(pattern string) string {
	p.t.Helper()
	re := regexp.MustCompile(pattern)
	for deadline, ended := time.Now().Add(wait.Timeout), false; ; {
		unread := p.text()[p.read:]
		if at := re.FindStringSubmatchIndex(unread); at != nil {
			p.read += at[1]
			return unread[at[len(at)-2]:at[len(at)-1]]
		}
		if ended || time.Now().After(deadline) {
			p.t.Fatalf("%v never printed %q after byte %d of:\n%s", p.cmd.Args[1:], pattern, p.read, p.text())
		}
		select {
		case <-p.ended:
			ended = true
		case <-time.After(2 * time.Millisecond):
		}
	}
}

// wait waits for the process to exit, checks its exit status, and returns all of its output.
func (p *process) wait(status int) string {
	p.t.Helper()
	return p.waitUpTo(wait.Timeout, status)
}

// waitForBuild waits for a build to succeed. A build takes minutes if the build cache is empty.
func (p *process) waitForBuild() {
	p.t.Helper()
	p.waitUpTo(10*wait.Timeout, 0)
}

func (p *process) waitUpTo(timeout time.Duration, status int) string {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(timeout):
		p.t.Fatalf("timed out waiting for %v to exit:\n%s", p.cmd.Args[1:], p.text())
	}
	if got := p.cmd.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("%v: got exit status %d, want %d:\n%s", p.cmd.Args[1:], got, status, p.text())
	}
	return p.text()
}

func (p *process) signal(s os.Signal) {
	p.t.Helper()
	if err := p.cmd.Process.Signal(s); err != nil {
		p.t.Fatalf("cannot send %v to %v: %v\n%s", s, p.cmd.Args[1:], err, p.text())
	}
}

// kill sends SIGKILL, and waits for the process to exit.
func (p *process) kill() {
	p.t.Helper()
	p.signal(os.Kill)
	wait.Receive(p.t, "the killed process to exit", p.ended)
}
