// Command bench compares the server with a bare gRPC relay, and with itself under other conditions.
// It works only on Linux. "make bench" runs it.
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
	entrants int
	games    int
	running  []*process
	loads    []runner
}

func main() {
	var b bench
	relay := flag.String("relay", "", "run as the relay on this `address`")
	flag.StringVar(&b.binary, "binary", "bin/tictactoe", "the server to measure")
	flag.StringVar(&b.other, "other", "", "another `build` of the server, for the \"other\" benchmarks")
	flag.StringVar(&b.postgres, "postgres", "", "the `URL` of an empty database, for the PostgreSQL benchmarks")
	flag.IntVar(&b.rounds, "rounds", 30, "the number of rounds for each side of a comparison")
	flag.IntVar(&b.entrants, "entrants", 30, "the number of entrants in the ladder benchmark, from 3 to 500")
	flag.IntVar(&b.games, "games", 100_000, "the number of games in the larger ladder of the ladder benchmark")
	flag.Parse()
	if *relay != "" {
		log.Fatal(serveRelay(*relay))
	}
	if b.entrants < 3 || b.entrants > 500 {
		log.Fatalf("-entrants must be from 3 to 500, got %d", b.entrants)
	}
	for _, name := range flag.Args() {
		if measures[name] == nil {
			log.Fatalf("unknown benchmark %q; the benchmarks are %q", name, slices.Sorted(maps.Keys(measures)))
		}
	}

	var stop context.CancelFunc
	b.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	// The databases are stored next to the binary, because the temporary directory might be in memory.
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

// check panics if err is not nil. Any failure invalidates the measurement, and a panic runs the deferred cleanup.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
