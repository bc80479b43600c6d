package dial

import (
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func TestReplacingGRPCConnectionReplacesHTTPConnections(t *testing.T) {
	callers, closed := make(chan string, 10), make(chan string, 10)
	page := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		callers <- r.RemoteAddr
		w.Header().Set("Content-Type", "application/proto")
	}))
	page.Config.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateClosed {
			closed <- conn.RemoteAddr().String()
		}
	}
	page.Start()
	defer page.Close()

	options := append(newTunnel(page.URL+"/", nil).dialOptions(),
		grpc.WithTransportCredentials(insecure.NewCredentials()))
	connect := func() *grpc.ClientConn {
		conn := must.Do(grpc.NewClient(page.Listener.Addr().String(), options...))(t)
		t.Cleanup(func() { _ = conn.Close() })
		return conn
	}
	call := func(conn *grpc.ClientConn) (from string) {
		must.Do(pb.NewTicTacToeClient(conn).GetServerInfo(wait.Context(t), &pb.GetServerInfoRequest{}))(t)
		return <-callers
	}

	old := connect()
	first := call(old)
	must.Equal(t, "the address of the second call", call(old), first)
	if call(connect()) == first {
		t.Error("a new gRPC connection used an idle HTTP connection of the old one")
	}
	must.NoError(t, old.Close())
	must.Equal(t, "the closed HTTP connection", wait.Receive(t, "a connection to close", closed), first)
}
