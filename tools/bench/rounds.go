package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/tictactoe/tictactoe/internal/load"
)

const standardMatches = 64

// A side is a load and the servers that carry it.
type side struct {
	name    string
	load    *load.Load
	servers []*process
	round   time.Duration
}

// under puts servers under a load, by default the standard one. The two players
// of a match use different servers, if there are several. Clients are at grpc-go's
// defaults, but for an option if one is given.
func (b *bench) under(name string, config load.Config, option grpc.DialOption, servers ...*process) side {
	config.Matches, config.Size = cmp.Or(config.Matches, standardMatches), cmp.Or(config.Size, 3)
	config.Dial = func(n int) (*grpc.ClientConn, error) {
		return grpc.NewClient(servers[n%len(servers)].addr, grpc.WithTransportCredentials(insecure.NewCredentials()), cmp.Or[grpc.DialOption](option, grpc.EmptyDialOption{}))
	}
	l := must(load.New(b.ctx, config))
	b.loads = append(b.loads, l)
	return side{name, l, servers, time.Second / 2}
}

func (b *bench) standard(name string, servers ...*process) side {
	return b.under(name, load.Config{}, nil, servers...)
}

// A sample is one round of one side.
type sample struct {
	load.Result
	cpu float64 // microseconds a move
}

func (b *bench) sample(s side, d time.Duration) sample {
	cpu := func() (total time.Duration) {
		for _, p := range s.servers {
			total += p.cpu()
		}
		return total
	}
	before := cpu()
	r := must(s.load.Run(b.ctx, d))
	return sample{r, float64((cpu() - before).Microseconds()) / float64(r.Moves)}
}

// compare alternates short rounds, as a machine's pace may change within seconds,
// and prints medians: of each side, and of the ratio in each pair of rounds.
func (b *bench) compare(ours, baseline side) {
	sides := []side{ours, baseline}
	samples := make([][]sample, len(sides))
	for round := -1; round < b.rounds; round++ {
		for i, s := range sides {
			if round < 0 {
				b.sample(s, 2*time.Second) // to warm up
			} else {
				samples[i] = append(samples[i], b.sample(s, s.round))
			}
		}
	}
	median := func(of func(round int) float64) float64 {
		values := make([]float64, b.rounds)
		for round := range values {
			values[round] = of(round)
		}
		slices.Sort(values)
		return values[len(values)/2]
	}
	for i, s := range sides {
		all := samples[i]
		fmt.Printf("  %-24s %6.1f µs of CPU a move, %6.0f moves a second, p50 %.2f ms, p99 %.2f ms, %d calls limited\n", s.name,
			median(func(r int) float64 { return all[r].cpu }), median(func(r int) float64 { return all[r].MovesPerSecond }),
			median(func(r int) float64 { return all[r].P50 }), median(func(r int) float64 { return all[r].P99 }), all[b.rounds-1].RateLimited)
	}
	fmt.Printf("  %-24s %6.2f× the CPU a move, %.2f× the moves a second\n", "median ratio",
		median(func(r int) float64 { return samples[0][r].cpu / samples[1][r].cpu }),
		median(func(r int) float64 { return samples[0][r].MovesPerSecond / samples[1][r].MovesPerSecond }))
}
