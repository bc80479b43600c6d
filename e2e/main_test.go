// Package e2e tests the built binary from outside, as its users meet it.
package e2e

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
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
)

// patience bounds every wait, only so that a broken test ends.
const patience = 90 * time.Second

// root is the top folder of the checkout, and binary is the program under test.
var root, binary string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		log.Fatal(err)
	}
}

func buildAndRun(m *testing.M) (err error) {
	if root, err = filepath.Abs(".."); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "tictactoe-e2e")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "tictactoe")
	// It is built with the tests' own settings, so that the packages are compiled once.
	build := exec.CommandContext(context.Background(), "go", "build", "-o", binary, "./cmd/tictactoe")
	build.Dir = root
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build the binary: %w\n%s", err, out)
	}
	m.Run()
	return nil
}

func failure[T any](_ T, err error) error { return err }

// long skips a test that "make test" leaves to "make test-all".
func long(t *testing.T) {
	if testing.Short() {
		t.Skip("it is long: make test-all runs it")
	}
}

// inParallel calls f for each number below n, all at once.
func inParallel(t *testing.T, n int, f func(i int)) {
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() {
			defer testenv.Recover(t)
			f(i)
		})
	}
	wg.Wait()
}

// An account is a home folder, from which programs run.
type account struct {
	*testing.T
	home string
	env  []string
}

// newFolder returns a folder for programs to work in. A program's children may still
// write there after it has ended, which t.TempDir would count against the test. What
// they leave is removed with the binary.
func newFolder(t *testing.T) string {
	dir := must.Do(os.MkdirTemp(filepath.Dir(binary), ""))(t) //nolint:usetesting // See above.
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func newAccount(t *testing.T) *account {
	home := newFolder(t)
	path := filepath.Dir(binary) + string(os.PathListSeparator) + os.Getenv("PATH")
	return &account{t, home, []string{"HOME=" + home, "USER=ada", "PATH=" + path}}
}

// newBuilder returns an account with the tests' own environment, and so their tools and caches.
func newBuilder(t *testing.T) *account { return &account{t, newFolder(t), os.Environ()} }

// A process is a running program, with its two outputs merged.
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
		_ = p.cmd.Wait() // wait reports it
		close(p.ended)
	}()
	a.Cleanup(func() { <-p.ended })
	return p
}

// run runs the binary to its end with no input, and returns its output.
func (a *account) run(status int, args ...string) string {
	a.Helper()
	p := a.start(args...)
	_ = p.stdin.Close()
	return p.wait(status)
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

func (p *process) send(line string) { must.Do(fmt.Fprintln(p.stdin, line))(p.t) }

// expect waits for a pattern in the output not yet read, and returns its last group.
func (p *process) expect(pattern string) string {
	p.t.Helper()
	re := regexp.MustCompile(pattern)
	for deadline, ended := time.Now().Add(patience), false; ; {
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

// wait waits for an exit status, and returns all the output.
func (p *process) wait(status int) string {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		p.t.Fatalf("%v did not end:\n%s", p.cmd.Args[1:], p.text())
	}
	if got := p.cmd.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("%v ended with %d, not %d:\n%s", p.cmd.Args[1:], got, status, p.text())
	}
	return p.text()
}

func (p *process) signal(s os.Signal) { must.NoError(p.t, p.cmd.Process.Signal(s)) }

// kill is kill -9.
func (p *process) kill() {
	p.signal(os.Kill)
	<-p.ended
}

// submatch returns the first group of a pattern that must match in a text.
func submatch(t *testing.T, pattern, text string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("no match for %q in:\n%s", pattern, text)
	}
	return match[1]
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// eventually waits for a condition that some other process brings about.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for", what)
		}
	}
}
