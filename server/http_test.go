package server_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"connectrpc.com/connect"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

// fetch sends a request to the HTTP port. The headers are given as alternating names and values.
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

func TestUnaryGameMethodsAreServedOverHTTP(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	for _, method := range pb.TicTacToe_ServiceDesc.Methods {
		status, header, body := f.fetch(http.MethodPost, rpcPath+method.MethodName, "{}")
		if status != http.StatusOK && header.Get("Error-Reason") == "" {
			t.Errorf("%s: got %d %s, want success or an error reason", method.MethodName, status, body)
		}
	}
}

func TestAllProtocolsReturnSameResponses(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	versions := f.newGame(&pb.CreateGameRequest{}, xWins)
	id := versions[0].GetId()
	token, _ := metadata.FromOutgoingContext(f.o)
	defer http.DefaultClient.CloseIdleConnections()

	for name, option := range map[string]connect.ClientOption{
		"Connect":  connect.WithProtoJSON(),
		"gRPC-Web": connect.WithGRPCWeb(),
	} {
		req := connect.NewRequest(move(id, "c3", 0))
		req.Header().Set("Authorization", token.Get("authorization")[0])
		base := f.PageURL() + rpcPath
		moves := connect.NewClient[pb.MoveRequest, pb.MoveResponse](http.DefaultClient, base+"Move", option)
		_, err := moves.CallUnary(f.Context(), req)
		if e, _ := errors.AsType[*connect.Error](err); e == nil || e.Code() != connect.CodeFailedPrecondition ||
			e.Meta().Get("error-reason") != "GAME_OVER" || e.Details()[0].Type() != "google.rpc.ErrorInfo" {
			t.Errorf("%s: got %v, want FailedPrecondition with the reason GAME_OVER and an ErrorInfo", name, err)
		}

		watch := connect.NewClient[pb.WatchRequest, pb.WatchResponse](http.DefaultClient, base+"Watch", option)
		fromStart := connect.NewRequest(&pb.WatchRequest{GameId: id, AfterVersion: new(int32(0))})
		stream := must.Do(watch.CallServerStream(f.Context(), fromStart))(t)
		var seen []*pb.Game
		for stream.Receive() {
			seen = append(seen, stream.Msg().GetGame())
		}
		f.ok(errors.Join(stream.Err(), stream.Close()))
		must.Equal(t, "the stream over "+name, seen, versions)
	}

	conn := f.dialHTTPPort()
	defer conn.Close()
	for _, c := range []pb.TicTacToeClient{f.TicTacToeClient, pb.NewTicTacToeClient(conn)} {
		var trailer metadata.MD
		f.want(errOf(c.Move(f.o, move(id, "c3", 0), grpc.Trailer(&trailer))), "FailedPrecondition GAME_OVER")
		if got := strings.Join(trailer.Get("error-reason"), ","); got != "GAME_OVER" {
			t.Errorf("got error-reason trailer %q, want GAME_OVER", got)
		}
	}
}

func TestOtherOriginsAreRejected(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{AllowOrigins: []string{"https://Friend.example/"}})
	for origin, allowed := range map[string]bool{
		"https://friend.example":   true,
		"https://stranger.example": false,
		"null":                     false,
	} {
		status, _, _ := f.fetch(http.MethodPost, rpcPath+"ListGames", "{}", "Origin", origin)
		_, preflight, _ := f.fetch(http.MethodOptions, rpcPath+"Move", "", "Origin", origin,
			"Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "authorization,content-type")
		if (status == http.StatusOK) != allowed || (preflight.Get("Access-Control-Allow-Origin") != "") != allowed {
			t.Errorf("origin %s: got status %d and preflight %v, want allowed = %t", origin, status, preflight, allowed)
		}
	}
	_, header, _ := f.fetch(http.MethodGet, "", "")
	policy := header.Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("got Content-Security-Policy %q, want default-src 'none' and nothing unsafe", policy)
	}
}

func TestDownloads(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(53))}}, "b8")[0].GetId()
		for path, want := range map[string]string{
			id + ".jsonl":                `200 OK attachment; filename="` + id + `.jsonl" {"id":"` + id,
			strings.ToUpper(id + ".csv"): `200 OK attachment; filename="` + id + `.csv" id,started,`,
			id + ".sgf":                  "422 Unprocessable Entity  SGF supports boards up to 52x52",
			"0000-0000-0000-0000.pgn":    "404 Not Found  no game has this id",
		} {
			code, header, body := f.fetch(http.MethodGet, path, "")
			got := fmt.Sprintf("%d %s %s %s", code, http.StatusText(code), header.Get("Content-Disposition"), body)
			if !strings.HasPrefix(got, want) {
				f.Errorf("%s: got %q, want the prefix %q", path, got, want)
			}
		}
	})
}
