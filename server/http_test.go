package server_test

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"connectrpc.com/connect"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

// fetch makes a request of the HTTP port, with headers given as name, value, ….
func (f *fixture) fetch(method, path, body string, headers ...string) (status int, header http.Header, text string) {
	req := must.Do(http.NewRequestWithContext(f.Context(), method, f.PageURL()+path, strings.NewReader(body)))(f)
	req.Close = true
	req.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	resp, err := http.DefaultClient.Do(req)
	f.ok(err)
	defer resp.Body.Close()
	return resp.StatusCode, resp.Header, string(must.Do(io.ReadAll(resp.Body))(f))
}

const rpcPath = "tictactoe.v1.TicTacToe/"

func TestEveryMethodIsBridged(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	for _, method := range pb.TicTacToe_ServiceDesc.Methods {
		status, header, body := f.fetch(http.MethodPost, rpcPath+method.MethodName, "{}")
		if status != http.StatusOK && header.Get("Error-Reason") == "" {
			t.Errorf("%s: %d %s", method.MethodName, status, body)
		}
	}
}

func TestEachProtocolGetsTheSameAnswers(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	versions := f.newGame(&pb.CreateGameRequest{}, xWins)
	id := versions[0].GetId()
	token, _ := metadata.FromOutgoingContext(f.o)
	defer http.DefaultClient.CloseIdleConnections()

	for name, option := range map[string]connect.ClientOption{"Connect": connect.WithProtoJSON(), "gRPC-Web": connect.WithGRPCWeb()} {
		req := connect.NewRequest(move(id, "c3", 0))
		req.Header().Set("Authorization", token.Get("authorization")[0])
		_, err := connect.NewClient[pb.MoveRequest, pb.MoveResponse](http.DefaultClient, f.PageURL()+rpcPath+"Move", option).CallUnary(f.Context(), req)
		if e, _ := errors.AsType[*connect.Error](err); e == nil || e.Code() != connect.CodeFailedPrecondition ||
			e.Meta().Get("error-reason") != "GAME_OVER" || e.Details()[0].Type() != "google.rpc.ErrorInfo" {
			t.Errorf("%s: %v", name, err)
		}

		watch := connect.NewClient[pb.WatchRequest, pb.WatchResponse](http.DefaultClient, f.PageURL()+rpcPath+"Watch", option)
		stream := must.Do(watch.CallServerStream(f.Context(), connect.NewRequest(&pb.WatchRequest{GameId: id, AfterVersion: new(int32(0))})))(t)
		var seen []*pb.Game
		for stream.Receive() {
			seen = append(seen, stream.Msg().GetGame())
		}
		f.ok(errors.Join(stream.Err(), stream.Close()))
		must.Equal(t, "the stream over "+name, seen, versions)
	}

	conn := must.Do(grpc.NewClient(must.Do(url.Parse(f.PageURL()))(t).Host, grpc.WithTransportCredentials(insecure.NewCredentials())))(t)
	defer conn.Close()
	for _, c := range []pb.TicTacToeClient{f.TicTacToeClient, pb.NewTicTacToeClient(conn)} {
		var trailer metadata.MD
		f.want(failure(c.Move(f.o, move(id, "c3", 0), grpc.Trailer(&trailer))), "FailedPrecondition GAME_OVER")
		if got := strings.Join(trailer.Get("error-reason"), ","); got != "GAME_OVER" {
			t.Errorf("the trailer says %q", got)
		}
	}
}

func TestOtherOriginsAreRefused(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{AllowOrigins: []string{"https://Friend.example/"}})
	for origin, allowed := range map[string]bool{"https://friend.example": true, "https://stranger.example": false, "null": false} {
		status, _, _ := f.fetch(http.MethodPost, rpcPath+"ListGames", "{}", "Origin", origin)
		_, preflight, _ := f.fetch(http.MethodOptions, rpcPath+"Move", "", "Origin", origin,
			"Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "authorization,content-type")
		if (status == http.StatusOK) != allowed || (preflight.Get("Access-Control-Allow-Origin") != "") != allowed {
			t.Errorf("%s: status %d, preflight %v", origin, status, preflight)
		}
	}
	_, header, _ := f.fetch(http.MethodGet, "", "")
	if policy := header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
}

func TestABadConfigIsExplained(t *testing.T) {
	for want, config := range map[string]server.Config{
		"public URL": {PublicURL: "games.example"},
		"origin":     {AllowOrigins: []string{"*"}},
	} {
		config.Listen, config.HTTP, config.DB = "127.0.0.1:0", "127.0.0.1:0", t.TempDir()+"/test.db"
		if _, err := server.New(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a word on the %s", err, want)
		}
	}
}
