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

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"

	"github.com/tictactoe/tictactoe/internal/load"
)

var measures = map[string]func(*bench){
	"relay":      func(b *bench) { b.compare(b.standard("tictactoe", b.server()), b.standard("relay", b.relay())) },
	"limits":     func(b *bench) { b.againstStandard(b.standard("with the limits", b.server("--no-limits=false"))) },
	"tls":        (*bench).tls,
	"postgres":   (*bench).twoOnPostgres,
	"tenfold":    (*bench).tenfold,
	"memory":     (*bench).memory,
	"million":    (*bench).million,
	"idle":       (*bench).idle,
	"alone":      (*bench).alone,
	"spectators": (*bench).spectators,
}

func (b *bench) againstStandard(s side) { b.compare(s, b.standard("standard", b.server())) }

func (b *bench) tls() {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	file := filepath.Join(b.dir, "tls.pem")
	check(os.WriteFile(file, slices.Concat(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))}),
	), 0o600))
	s := b.server("--tls-cert", file, "--tls-key", file)
	b.againstStandard(b.under("with TLS", load.Config{}, grpc.WithTransportCredentials(must(credentials.NewClientTLSFromFile(file, ""))), s))
}

func (b *bench) twoOnPostgres() {
	if b.postgres == "" {
		panic("this measure needs -postgres")
	}
	b.againstStandard(b.standard("two on PostgreSQL", b.server("--db", b.postgres), b.server("--db", b.postgres)))
}

func (b *bench) tenfold() {
	s := b.under("640 matches", load.Config{Matches: 10 * standardMatches}, nil, b.server())
	s.round = time.Second // long enough for each table to play a few matches
	b.againstStandard(s)
}

func (b *bench) alone() {
	one := load.Config{Matches: 1}
	b.compare(b.under("one match", one, nil, b.server()), b.under("one match, relay", one, nil, b.relay()))
}

func (b *bench) spectators() {
	r := b.sample(b.under("", load.Config{Matches: 1, Size: 15, Spectators: 5000}, nil, b.server()), 20*time.Second)
	fmt.Printf("  one 15×15 game with 5,000 spectators: %.0f moves a second, p50 %.2f ms, p99 %.2f ms\n", r.MovesPerSecond, r.P50, r.P99)
}

// openIdle leaves matches open on a server, each with two connections that watch.
func (b *bench) openIdle(p *process, matches int) {
	check(b.under("", load.Config{Matches: matches}, nil, p).load.Open(b.ctx))
	time.Sleep(5 * time.Second)
}

func (b *bench) memory() {
	for _, matches := range []int{200, 2000} {
		var each []float64
		for _, start := range []func() *process{func() *process { return b.server() }, b.relay} {
			p := start()
			b.openIdle(p, 1) // so that what any first call costs is not counted
			before := p.memory()
			b.openIdle(p, matches)
			each = append(each, (p.memory()-before)/float64(matches))
			b.clear()
		}
		fmt.Printf("  %4d idle matches: %.0f KiB each, relay %.0f KiB, ratio %.2f×\n", matches, each[0], each[1], each[0]/each[1])
	}
}

func (b *bench) idle() {
	p := b.server()
	b.createGames(p, 10_000)
	time.Sleep(5 * time.Second)
	const watched = 130 * time.Second // with the collection that Go forces every two minutes
	before := p.cpu()
	time.Sleep(watched)
	fmt.Printf("  10,000 open games, each watched: %.2f%% of a core\n", 100*float64(p.cpu()-before)/float64(watched))
}
