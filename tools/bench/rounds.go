package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/load"
)

const (
	standardMatches = 64
	botGames        = 800
	warmUp          = 2 * time.Second
)

// A runner is a load that can be run in rounds.
type runner interface {
	Run(context.Context, time.Duration) (load.Result, error)
	Close(context.Context)
}

// A side is one side of a comparison: a load and the servers that handle it.
type side struct {
	name    string
	load    runner
	servers []*process
	round   time.Duration
}

// under creates a load for the servers. Zero fields of config default to the standard load. If there are several
// servers, the two players of a match use different ones.
func (b *bench) under(name string, config load.Config, servers ...*process) side {
	config.Matches = cmp.Or(config.Matches, standardMatches)
	config.Size = cmp.Or(config.Size, 3)
	config.Dial = dialInRotation(servers)
	l := must(load.New(b.ctx, config))
	b.loads = append(b.loads, l)
	return side{name, l, servers, time.Second / 2}
}

func (b *bench) standard(name string, servers ...*process) side {
	return b.under(name, load.Config{}, servers...)
}

// bots creates a load of 32 bots that together play the given number of concurrent 9×9 games.
func (b *bench) bots(name string, games int, servers ...*process) side {
	l := must(load.NewBots(b.ctx, load.BotsConfig{Bots: 32, Games: games, Size: 9, Dial: dialInRotation(servers)}))
	b.loads = append(b.loads, l)
	return side{name, l, servers, time.Second}
}

// A sample is one round of one side.
type sample struct {
	load.Result
	microsPerMove float64
}

func (b *bench) sample(s side, d time.Duration) sample {
	before := cpuOf(s.servers)
	r := must(s.load.Run(b.ctx, d))
	return sample{r, float64((cpuOf(s.servers) - before).Microseconds()) / float64(r.Moves)}
}

// compare runs the two sides in short alternating rounds, because a machine's speed can change within seconds.
// It prints the median figures of each side, and the median ratio over the pairs of rounds.
func (b *bench) compare(ours, baseline side) {
	b.sample(ours, warmUp)
	b.sample(baseline, warmUp)
	var cpu, throughput []float64
	samples := map[string][]sample{}
	for range b.rounds {
		first, second := b.sample(ours, ours.round), b.sample(baseline, baseline.round)
		samples[ours.name] = append(samples[ours.name], first)
		samples[baseline.name] = append(samples[baseline.name], second)
		cpu = append(cpu, first.microsPerMove/second.microsPerMove)
		throughput = append(throughput, first.MovesPerSecond/second.MovesPerSecond)
	}
	report(ours.name, samples[ours.name])
	report(baseline.name, samples[baseline.name])
	fmt.Printf("  %-24s %6.2f× the CPU per move, %.2f× the moves per second\n",
		"median ratio", median(cpu), median(throughput))
}

func report(name string, samples []sample) {
	var cpu, throughput, p50, p99 []float64
	for _, s := range samples {
		cpu = append(cpu, s.microsPerMove)
		throughput = append(throughput, s.MovesPerSecond)
		p50 = append(p50, s.P50)
		p99 = append(p99, s.P99)
	}
	fmt.Printf("  %-24s %6.1f µs of CPU per move, %6.0f moves/s, p50 %.2f ms, p99 %.2f ms, %d calls rate-limited\n",
		name, median(cpu), median(throughput), median(p50), median(p99), samples[len(samples)-1].RateLimited)
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }
