package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/json"
	"encoding/pem"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// writeCertificate writes a self-signed certificate for loopback and its private key. It returns a pool that trusts
// the certificate.
func writeCertificate(t *testing.T, certFile, keyFile string) *x509.CertPool {
	key := must.Do(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))(t)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: rand.Text()}, NotAfter: time.Now().Add(time.Hour),
		DNSNames: []string{"localhost"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	certDER := must.Do(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))(t)
	cert := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER})
	must.NoError(t, os.WriteFile(certFile, cert, 0o600))
	keyDER := must.Do(x509.MarshalPKCS8PrivateKey(key))(t)
	must.NoError(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}), 0o600))
	pool := x509.NewCertPool()
	pool.AppendCertsFromPEM(cert)
	return pool
}

func TestTLS(t *testing.T) {
	t.Parallel()
	cert, key := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	writeCertificate(t, cert, key)
	s, plain := newServer(t, "--tls-cert", cert, "--tls-key", key), newServer(t)
	x := s.user().start("new", "--ca", cert)
	wantIn(t, x.expect(joinCommand), "--tls --ca")
	link := x.expect(`(?m)^  (https://.*)$`)
	wantIn(t, s.user().run(0, "join", link, "--ca", cert), "ada (X) to move")

	wantIn(t, s.user().run(1, "games"), "uses TLS: connect with --tls")
	wantIn(t, s.user().run(1, "join", strings.Replace(link, "https", "http", 1)), "uses TLS")
	wantIn(t, s.user().run(1, "games", "--tls"), "unknown authority", "--ca")
	wantIn(t, plain.user().run(1, "games", "--tls"), "does not use TLS")
	wantIn(t, plain.user().run(1, "serve", "--tls-cert", key, "--tls-key", cert), "cannot use the TLS certificate")

	renewed := &tls.Config{RootCAs: writeCertificate(t, cert, key), NextProtos: []string{"h2"}}
	for _, addr := range []string{s.addr, s.http} {
		wait.Until(t, "the renewed certificate", func() bool {
			conn, err := tls.DialWithDialer(&net.Dialer{Timeout: wait.Timeout}, "tcp", addr, renewed)
			return err == nil && conn.Close() == nil
		})
	}
	x.send("b2") // Connections that were opened before the renewal still work.
	x.expect("played b2")
}

// get returns the status and body of the response to a GET request, or the text of the error.
func get(t *testing.T, url string) string {
	resp, err := httpClient.Get(url)
	if err != nil {
		return err.Error()
	}
	defer resp.Body.Close()
	return resp.Status + "\n" + string(must.Do(io.ReadAll(resp.Body))(t))
}

func TestPrivateServerDoesNotLeakSecrets(t *testing.T) {
	t.Parallel()
	metrics, ctx := testenv.FreeAddr(t), wait.Context(t)
	s := &server{account: newAccount(t), addr: testenv.FreeAddr(t), http: testenv.FreeAddr(t)}
	s.process = s.account.start("serve", "--listen", s.addr, "--http", s.http,
		"--signup-code", "sesame", "--metrics", metrics, "--log-format", "json", "--log-level", "debug")
	s.expect(`"msg":"serving"`)
	a := s.user()
	wantIn(t, a.run(1, "new"), "private", "--signup-code")
	a.run(0, "new", "--signup-code", "sesame")
	a.run(0, "new") // The code is needed only once.

	c := must.Do(client.New(s.addr, client.Config{SignupCode: "sesame"}))(t)
	defer c.Close()
	must.Do(c.SignUp(ctx, "ada"))(t)
	game := must.Do(c.CreateGame(ctx, client.GameOptions{}))(t).Game
	_, _ = c.Move(ctx, game, engine.Cell{})
	var scraped string
	for _, err := range c.Watch(ctx, game.ID, client.WatchOptions{}) {
		must.NoError(t, err)
		wait.Until(t, "one watcher", func() bool {
			scraped = get(t, "http://"+metrics+"/metrics")
			return strings.Contains(scraped, "tictactoe_watchers 1\n")
		})
		break
	}
	wantIn(t, scraped, `tictactoe_call_seconds_count{code="FailedPrecondition",method="Move"} 1`,
		"tictactoe_live_games 3", "tictactoe_commit_seconds_count", "tictactoe_commit_writes_sum")
	wantIn(t, get(t, "http://"+metrics+"/debug/pprof/heap?debug=1"), "200 OK")
	wantIn(t, get(t, "http://"+s.http+"/healthz"), "200 OK")

	wal := string(must.Do(os.ReadFile(s.file() + "-wal"))(t))
	shown := scraped + s.text() + get(t, "http://"+metrics+"/debug/pprof/cmdline") + wal
	if strings.Contains(shown, c.Token()) || strings.Contains(shown, "sesame") {
		t.Error("a secret appears in the metrics, the log or the database")
	}
	wantIn(t, s.text(), `"method":"/tictactoe.v1.TicTacToe/Move","code":"FailedPrecondition"`)
	for line := range strings.Lines(s.text()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("got the log line %q, want JSON", line)
		}
	}
}

func TestGameContinuesAfterRestoreFromBackup(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	c := s.player("ada")
	game := must.Do(c.CreateGame(ctx, client.GameOptions{BothSides: true, Rules: client.Rules{Size: 2}}))(t).Game
	game = must.Do(c.Move(ctx, game, engine.Cell{}))(t)

	done := make(chan struct{})
	var busy sync.WaitGroup
	stopPlaying := sync.OnceFunc(func() {
		close(done)
		busy.Wait()
	})
	defer stopPlaying()
	busy.Go(func() {
		defer testenv.Recover(t)
		for {
			select {
			case <-done:
				return
			default:
				must.Do(c.Resign(ctx, must.Do(c.CreateGame(ctx, client.GameOptions{}))(t).Game.ID))(t)
			}
		}
	})
	file := filepath.Join(t.TempDir(), "backup.db")
	s.account.run(0, "backup", file)
	stopPlaying()
	wantIn(t, s.account.run(1, "backup", file), "exists")
	if mode := must.Do(os.Stat(file))(t).Mode().Perm(); mode != 0o600 {
		t.Errorf("got the backup's mode %v, want 0600", mode)
	}

	later := must.Do(c.Move(ctx, game, engine.Cell{Row: 1}))(t)
	wantIn(t, s.account.run(1, "restore", file), "another server is using it")
	s.kill()
	must.NoError(t, os.WriteFile(s.file(), must.Do(os.ReadFile(file))(t), 0o600))
	wantIn(t, s.account.run(1, s.args...), "replaced or emptied since a crash", "tictactoe restore")
	wantIn(t, s.account.run(0, "restore", file), "Restored", s.file()+".replaced")
	s.start()
	for _, err := range c.Watch(ctx, game.ID, client.WatchOptions{FromVersion: later.Version + 1}) {
		if !errors.Is(err, client.ErrUnknownVersion) {
			t.Fatalf("a watcher that is ahead of the backup got %v, want ErrUnknownVersion", err)
		}
	}
	for !game.Over() {
		game = must.Do(c.Move(ctx, game, game.EmptyCells()[0]))(t)
	}
	if game.Winner != engine.X {
		t.Errorf("got %v, want a win for X", game.Proto())
	}
}

func TestRetentionDeletesOnlyFinishedGames(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t, "--retention", "1s"), wait.Context(t)
	c := s.player("ada")
	open := must.Do(c.CreateGame(ctx, client.GameOptions{}))(t).Game
	over := must.Do(c.Resign(ctx, must.Do(c.CreateGame(ctx, client.GameOptions{}))(t).Game.ID))(t)
	wait.Until(t, "the finished game to be deleted", func() bool {
		_, err := c.Game(ctx, over.ID)
		return errors.Is(err, client.ErrGameNotFound)
	})
	s.crashAndRestart()
	must.Do(c.Game(ctx, open.ID))(t)
}

func TestIdleConnectionsDoNotExhaustFileDescriptors(t *testing.T) {
	t.Parallel()
	s := &server{
		account: newAccount(t), program: testenv.Program(t, "sh"), addr: testenv.FreeAddr(t), http: testenv.FreeAddr(t),
	}
	s.args = []string{
		"-c", `ulimit -n 256 && exec "$@"`, "sh", binary, "serve", "--listen", s.addr, "--http", s.http, "--no-limits",
	}
	s.start()
	player := s.raw()
	created := must.Do(player.CreatePlayer(wait.Context(t), &pb.CreatePlayerRequest{Name: "ada"}))(t)
	ctx := withToken(wait.Context(t), created.GetToken())
	for i := range 400 {
		idle := must.Do(net.Dial("tcp", []string{s.addr, s.http}[i%2]))(t)
		defer idle.Close()
	}
	s.expect("limit of 256 open files")
	inParallel(t, 50, func(int) { // These concurrent calls make the store open more database connections.
		must.Do(player.CreateGame(ctx, &pb.CreateGameRequest{}))(t)
		must.Do(player.ListGames(ctx, &pb.ListGamesRequest{Filter: pb.ListGamesRequest_FILTER_MINE}))(t)
	})
}
