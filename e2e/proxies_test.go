package e2e

import (
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/protobuf/proto"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestNginxConfigInDocs(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	nginx := testenv.Program(t, "nginx", "/usr/sbin/nginx")
	s, front, dir := newServer(t, "--trusted-proxy", "127.0.0.1"), testenv.FreeAddr(t), newTempDir(t)
	cert := filepath.Join(dir, "fullchain.pem")
	trusted := writeCertificate(t, cert, filepath.Join(dir, "privkey.pem"))
	block := submatch(t, "(?s)```nginx\n(.*?)```", readDoc(t, "docs/deployment.md"))
	local := strings.NewReplacer(
		"listen 443", "listen "+front, "/etc/ssl/games.example", dir,
		"127.0.0.1:50051", s.addr, "127.0.0.1:8080", s.http)
	config := "daemon off; master_process off; pid nginx.pid; events { worker_connections 1024; }\n" +
		"http { access_log off;\n"
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += fmt.Sprintf("%s_temp_path %[1]s;\n", kind)
	}
	must.NoError(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config+local.Replace(block)+"}\n"), 0o600))
	newAccount(t).startProgram(dir, nginx, "-p", dir, "-c", "nginx.conf", "-e", "stderr")

	creds := credentials.NewTLS(&tls.Config{RootCAs: trusted})
	conn := must.Do(grpc.NewClient(front, grpc.WithTransportCredentials(creds)))(t)
	defer conn.Close()
	proxied, player := pb.NewTicTacToeClient(conn), s.player("ada")
	ctx := withToken(wait.Context(t), player.Token())
	id := must.Do(player.CreateGame(wait.Context(t), client.GameOptions{BothSides: true}))(t).Game.ID
	for range 300 { // By default, nginx allows only 128 streams per connection.
		must.Do(must.Do(proxied.Watch(ctx, &pb.WatchRequest{GameId: id}, grpc.WaitForReady(true)))(t).Recv())(t)
	}
	must.Do(proxied.Move(ctx, &pb.MoveRequest{GameId: id, Row: new(int32(0)), Col: new(int32(0))}))(t)
	wantIn(t, newAccount(t).run(0, "status", "https://"+front+"/"+id, "--ca", cert), "ada (O) to move")

	// Only Play is allowed a large request body. Each of these moves is rejected, and together they total 1 MB.
	play := must.Do(proxied.Play(ctx))(t)
	for range 100 {
		move := &pb.MoveRequest{GameId: strings.Repeat("x", 10_000)}
		must.NoError(t, play.Send(&pb.PlayRequest{Action: &pb.PlayRequest_Move{Move: move}}))
		for must.Do(play.Recv())(t).GetRefusal() == nil {
			continue
		}
	}
	browser := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}}
	defer browser.CloseIdleConnections()
	for _, path := range []string{pb.TicTacToe_CreatePlayer_FullMethodName, "/"} {
		body := strings.NewReader(strings.Repeat(" ", 200<<10))
		resp, err := browser.Post("https://"+front+path, "application/json", body)
		must.NoError(t, err)
		must.NoError(t, resp.Body.Close())
		must.Equal(t, "the status of a large POST to "+path, resp.StatusCode, http.StatusRequestEntityTooLarge)
	}
}

// An httpProxy is a reverse proxy that responds with an HTML error page when it cannot reach the server.
type httpProxy struct {
	*httptest.Server
	// status is the HTTP status of the error page, and errorPages counts the error pages that were sent.
	status, errorPages atomic.Int32
}

// newHTTPProxy serves a server's HTTP port under a path prefix. If passGRPC is set, it uses HTTP/2, which gRPC needs.
func newHTTPProxy(t *testing.T, s *server, prefix string, passGRPC bool) *httpProxy {
	protocols := new(http.Protocols)
	protocols.SetHTTP1(!passGRPC)
	protocols.SetUnencryptedHTTP2(passGRPC)
	pass := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.http})
	pass.Transport = &http.Transport{Protocols: protocols}
	p := &httpProxy{}
	pass.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) {
		w.WriteHeader(int(max(200, p.status.Load())))
		_, _ = io.WriteString(w, "<html><body>The server is unreachable.</body></html>")
		p.errorPages.Add(1)
	}
	p.Server = httptest.NewUnstartedServer(http.StripPrefix(prefix, pass))
	p.Config.Protocols = new(http.Protocols)
	p.Config.Protocols.SetHTTP1(true)
	p.Config.Protocols.SetUnencryptedHTTP2(passGRPC)
	p.Start()
	t.Cleanup(func() {
		p.CloseClientConnections()
		p.Close()
	})
	return p
}

// restartBehind restarts a server that is behind a proxy. While the server is down, the proxy responds with several
// different statuses, and the client must retry after each one.
func (s *server) restartBehind(p *httpProxy) {
	p.status.Store(http.StatusBadGateway)
	s.kill()
	statuses := []int32{http.StatusBadGateway, http.StatusNotFound, http.StatusInternalServerError, http.StatusOK}
	for _, status := range statuses {
		p.status.Store(status)
		p.errorPages.Store(0)
		wait.Until(s.t, fmt.Sprint("a retry after status ", status), func() bool { return p.errorPages.Load() >= 2 })
	}
	s.start()
}

func TestProxyErrorPagesAreRetriedAndNotPrinted(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	p, c := newHTTPProxy(t, s, "", true), s.player("ada")
	game := must.Do(c.CreateGame(wait.Context(t), client.GameOptions{BothSides: true}))(t).Game
	invitation := p.Listener.Addr().String() + "/" + game.ID
	watcher := newAccount(t).start("watch", invitation)
	watcher.expect("to move")
	s.restartBehind(p)
	must.Do(c.Move(wait.Context(t), game, engine.Cell{}))(t)
	watcher.expect("played a1")

	s.kill()
	// A client that has never reached the server might have the wrong address, so it fails instead of retrying.
	p.status.Store(http.StatusNotFound)
	first := newAccount(t).run(1, "status", invitation)
	wantIn(t, first, "cannot reach the server", "404")
	if shown := first + watcher.text(); strings.Contains(shown, "html") {
		t.Errorf("got:\n%s\nwant no HTML from the proxy", shown)
	}
}

func TestLinkWorksThroughHTTPOnlyProxy(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	s := newServer(t)
	p, x := newHTTPProxy(t, s, "/games/ttt", false), s.player("bo")
	game := must.Do(x.CreateGame(wait.Context(t), client.GameOptions{}))(t).Game
	link, a := p.URL+"/games/ttt/"+game.ID, newAccount(t)
	o := a.start("join", link)
	o.expect("to move")
	s.restartBehind(p)
	must.Do(x.Move(wait.Context(t), game, engine.Cell{}))(t)
	o.expect("Your move")
	o.send("b2")
	o.expect("played b2")
	_ = o.stdin.Close()
	wantIn(t, o.wait(0), "join "+link)
	wantIn(t, a.run(1, "move", link, "c3"), "turn")
	wantIn(t, a.run(1, "join", p.URL+"/games/ttt/0000-0000-0000-0000"), "no game has this id")
	if strings.Contains(o.text(), "html") {
		t.Errorf("got:\n%s\nwant no HTML from the proxy", o.text())
	}
}

// A server in a container reports its internal gRPC port. Outside the container, that port might belong to another
// server.
func TestLinkIsNotFollowedToPortOfAnotherServer(t *testing.T) {
	t.Parallel()
	s, other := newServer(t), newServer(t, "--log-level", "debug")
	_, port, _ := net.SplitHostPort(other.addr)
	info := &pb.GetServerInfoResponse{GrpcPort: int32(must.Do(strconv.Atoi(port))(t)), InstallationId: "ours"}
	reply := must.Do(proto.Marshal(info))(t)
	pass := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.http})
	page := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != pb.TicTacToe_GetServerInfo_FullMethodName {
			pass.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/proto")
		_, _ = w.Write(reply)
	}))
	defer page.Close()
	game := must.Do(s.player("bo").CreateGame(wait.Context(t), client.GameOptions{}))(t).Game
	wantIn(t, newAccount(t).run(0, "join", page.URL+"/"+game.ID), "bo (X) to move")
	other.expect("GetServerInfo")
	if strings.Contains(other.text(), "CreatePlayer") || strings.Contains(other.text(), "JoinGame") {
		t.Errorf("the other server received a player's calls:\n%s", other.text())
	}
}
