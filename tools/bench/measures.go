package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"time"

	"google.golang.org/grpc/credentials"

	"github.com/tictactoe/tictactoe/internal/load"
)

// noLimits is the server flag for loads that exceed the limits for one address.
const noLimits = "--no-limits"

var measures = map[string]func(*bench){
	"relay": func(b *bench) { b.compare(b.standard("tictactoe", b.server()), b.standard("relay", b.relay())) },
	"play": func(b *bench) {
		b.compare(b.bots("bots on Play", botGames, b.server()), b.standard("relay", b.relay()))
	},
	"play-other":   func(b *bench) { b.againstBots(b.bots(b.other, botGames, b.serverOf(b.other))) },
	"play-tenfold": func(b *bench) { b.againstBots(b.bots("8,000 games", 10*botGames, b.server())) },
	"play-postgres": func(b *bench) {
		b.againstBots(b.bots("two on PostgreSQL", botGames, b.onPostgres(), b.onPostgres()))
	},
	"other":  func(b *bench) { b.againstStandard(b.standard(b.other, b.serverOf(b.other))) },
	"limits": func(b *bench) { b.againstStandard(b.standard("without the limits", b.server(noLimits))) },
	"tls":    (*bench).tls,
	"postgres": func(b *bench) {
		b.againstStandard(b.standard("two on PostgreSQL", b.onPostgres(), b.onPostgres()))
	},
	"tenfold":    (*bench).tenfold,
	"memory":     (*bench).memory,
	"million":    (*bench).million,
	"idle":       (*bench).idle,
	"players":    (*bench).players,
	"alone":      (*bench).alone,
	"spectators": (*bench).spectators,
	"ladder":     (*bench).ladder,

	"tournament":            (*bench).tournament,
	"tournament-neighbor":   (*bench).tournamentNeighbor,
	"tournament-spectators": (*bench).tournamentSpectators,
	"tournament-postgres": func(b *bench) {
		b.playContest(classSize, 2, gamesAtOnce, b.onPostgres(), b.onPostgres())
	},
}

func (b *bench) againstStandard(s side) { b.compare(s, b.standard("standard", b.server())) }

func (b *bench) againstBots(s side) { b.compare(s, b.bots("800 games", botGames, b.server())) }

func (b *bench) tls() {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	certificate := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	file := filepath.Join(b.dir, "tls.pem")
	check(os.WriteFile(file, slices.Concat(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))}),
	), 0o600))
	s := b.server("--tls-cert", file, "--tls-key", file)
	s.security = must(credentials.NewClientTLSFromFile(file, ""))
	b.againstStandard(b.standard("with TLS", s))
}

func (b *bench) onPostgres() *process {
	if b.postgres == "" {
		panic("this benchmark needs -postgres")
	}
	return b.server("--db", b.postgres)
}

func (b *bench) tenfold() {
	s := b.under("640 matches", load.Config{Matches: 10 * standardMatches}, b.server(noLimits))
	s.round = time.Second // This is long enough for each pair to play a few games.
	b.compare(s, b.standard("64 matches", b.server(noLimits)))
}

func (b *bench) alone() {
	one := load.Config{Matches: 1}
	b.compare(b.under("one match", one, b.server()), b.under("one match, relay", one, b.relay()))
}

func (b *bench) spectators() {
	r := b.sample(b.under("", load.Config{Matches: 1, Size: 15, Spectators: 5000}, b.server(noLimits)), 20*time.Second)
	fmt.Printf("  one 15×15 game with 5,000 spectators: %.0f moves per second, p50 %.2f ms, p99 %.2f ms\n",
		r.MovesPerSecond, r.P50, r.P99)
}

// memoryPerMatch opens idle matches on a server, each with two watching connections, and returns the server's memory
// per match in KiB.
func (b *bench) memoryPerMatch(p *process, matches int) float64 {
	defer b.clear()
	open := func(n int) float64 {
		check(b.under("", load.Config{Matches: n}, p).load.(*load.Load).StartGames(b.ctx))
		time.Sleep(5 * time.Second)
		return p.memory()
	}
	before := open(1) // Exclude the one-time costs of the first calls.
	return (open(matches) - before) / float64(matches)
}

func (b *bench) memory() {
	for _, matches := range []int{200, 2000} {
		ours := b.memoryPerMatch(b.server(noLimits), matches)
		relays := b.memoryPerMatch(b.relay(), matches)
		fmt.Printf("  %4d idle matches: %.0f KiB each, relay %.0f KiB, ratio %.2f×\n",
			matches, ours, relays, ours/relays)
	}
}
