package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
)

// A process is a server under measurement.
type process struct {
	cmd      *exec.Cmd
	addr     string
	security credentials.TransportCredentials
	startUp  time.Duration
}

func (b *bench) start(program string, args ...string) *process {
	p := &process{cmd: exec.CommandContext(b.ctx, program, args...), security: insecure.NewCredentials()}
	p.cmd.Stderr = os.Stderr
	out := must(p.cmd.StdoutPipe())
	began := time.Now()
	check(p.cmd.Start())
	line := must(bufio.NewReader(out).ReadString('\n'))
	p.startUp = time.Since(began)
	p.addr = strings.TrimSpace(strings.TrimPrefix(line, "Serving gRPC on "))
	b.running = append(b.running, p)
	return p
}

// dial connects with grpc-go's defaults.
func (p *process) dial() (*grpc.ClientConn, error) {
	return grpc.NewClient(p.addr, grpc.WithTransportCredentials(p.security))
}

// dialInRotation returns a function that spreads connections evenly over the servers.
func dialInRotation(servers []*process) func(n int) (*grpc.ClientConn, error) {
	return func(n int) (*grpc.ClientConn, error) { return servers[n%len(servers)].dial() }
}

func (b *bench) relay() *process { return b.start(must(os.Executable()), "-relay", "127.0.0.1:0") }

func (b *bench) server(args ...string) *process { return b.serverOf(b.binary, args...) }

// serverOnChosenStore is like server, but uses PostgreSQL if -postgres is set.
func (b *bench) serverOnChosenStore(args ...string) *process {
	if b.postgres != "" {
		args = append(args, "--db", b.postgres)
	}
	return b.server(args...)
}

// serverOf starts a tictactoe binary with its default configuration and a new SQLite file. args override that.
func (b *bench) serverOf(binary string, args ...string) *process {
	db := filepath.Join(must(os.MkdirTemp(b.dir, "")), "bench.db")
	defaults := []string{"serve", "--listen", "127.0.0.1:0", "--http", "off", "--log-level", "warn", "--db", db}
	return b.start(binary, append(defaults, args...)...)
}

func (p *process) stop() {
	if p.cmd.ProcessState == nil {
		_ = p.cmd.Process.Signal(syscall.SIGTERM)
		_ = p.cmd.Wait() // The relay does not handle the signal, so it exits with an error.
	}
}

// cpu returns the total user and system CPU time of the process's threads. It reads schedstat, because
// /proc/PID/stat rounds to hundredths of a second.
func (p *process) cpu() (total time.Duration) {
	for _, file := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", p.cmd.Process.Pid))) {
		if text, err := os.ReadFile(file); err == nil {
			total += time.Duration(must(strconv.ParseInt(strings.Fields(string(text))[0], 10, 64)))
		}
	}
	return total
}

func cpuOf(servers []*process) (total time.Duration) {
	for _, p := range servers {
		total += p.cpu()
	}
	return total
}

// memory returns the process's resident set size in KiB.
func (p *process) memory() float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid)))
	return must(strconv.ParseFloat(string(regexp.MustCompile(`VmRSS:\s*(\d+)`).FindSubmatch(status)[1]), 64))
}
