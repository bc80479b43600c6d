// Command bench measures the server against a bare gRPC relay, and against
// itself under other conditions. It is for Linux, and "make bench" runs it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
)

// A bench is the state of one run.
type bench struct {
	ctx      context.Context
	binary   string
	other    string
	dir      string
	postgres string
	rounds   int
	running  []*process
	loads    []runner
}

func main() {
	var b bench
	relay := flag.String("relay", "", "be the relay, on this `address`")
	flag.StringVar(&b.binary, "binary", "bin/tictactoe", "the server to measure")
	flag.StringVar(&b.other, "other", "", "another `build` of the server, for the measure other")
	flag.StringVar(&b.postgres, "postgres", "", "an empty database's `URL`, for the measure postgres")
	flag.IntVar(&b.rounds, "rounds", 30, "how many half seconds each side of a comparison gets")
	flag.Parse()
	if *relay != "" {
		log.Fatal(serveRelay(*relay))
	}
	for _, name := range flag.Args() {
		if measures[name] == nil {
			log.Fatalf("there is no measure %q, only %q", name, slices.Sorted(maps.Keys(measures)))
		}
	}

	var stop context.CancelFunc
	b.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	// The stores go beside the binary, as the folder for temporary files may have no disk.
	b.dir = must(os.MkdirTemp(filepath.Dir(b.binary), "bench"))
	defer os.RemoveAll(b.dir)
	for _, name := range flag.Args() {
		fmt.Printf("%s:\n", name)
		b.run(measures[name])
	}
}

func (b *bench) run(measure func(*bench)) {
	defer b.clear()
	measure(b)
}

// clear stops every load and server.
func (b *bench) clear() {
	for _, l := range b.loads {
		l.Close(b.ctx)
	}
	for _, p := range b.running {
		p.stop()
	}
	b.loads, b.running = nil, nil
}

// A failure spoils the measurement, so it ends the run, cleaning up on its way.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
