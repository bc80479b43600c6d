package server_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
	"github.com/tictactoe/tictactoe/server"
)

var behindProxy = server.Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}}

func forwardedFor(ctx context.Context, ip string) context.Context {
	return metadata.AppendToOutgoingContext(ctx, "x-forwarded-for", ip)
}

// exhaustRateLimit repeats a call until it is rate-limited, and checks that at least atLeast calls were allowed first.
func (f *fixture) exhaustRateLimit(atLeast int, call func() error) {
	f.Helper()
	for n := range 100 + 20*atLeast {
		if errorSummary(call()) == rateLimited {
			if n < atLeast {
				f.Errorf("rate-limited after %d calls, want at least %d", n, atLeast)
			}
			return
		}
	}
	f.Fatal("the call was never rate-limited")
}

func TestSignUpsAreRateLimitedByAddress(t *testing.T) {
	t.Parallel()
	f, req := newFixture(t, behindProxy), &pb.CreatePlayerRequest{Name: "pupil"}
	school := forwardedFor(f.Context(), "192.0.2.1")
	results := f.concurrently(200, func(int) error { return errOf(f.CreatePlayer(school, req)) })
	if results["OK"] != 200 {
		t.Errorf("200 sign-ups from one address: got %v, want all OK", results)
	}
	f.exhaustRateLimit(300, func() error { return errOf(f.CreatePlayer(school, req)) })
	f.want(errOf(f.CreatePlayer(forwardedFor(f.Context(), "192.0.2.2"), req)), "OK")

	// The HTTP port shares the same rate limit, which refills by one sign-up per second.
	var reason string
	for n := 0; n < 100 && reason == ""; n++ {
		_, header, _ := f.fetch(http.MethodPost, rpcPath+"CreatePlayer", `{"name": "x"}`,
			"X-Forwarded-For", "192.0.2.1")
		reason = header.Get("Error-Reason")
	}
	if reason != "RATE_LIMITED" {
		t.Errorf("over HTTP: got reason %q, want RATE_LIMITED", reason)
	}
}

func TestSignupCodeGuessesAreRateLimited(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{SignupCode: "sesame"})
	n := 0
	signUp := func(code string) error {
		n++
		// The server must ignore this header, because it trusts no proxy.
		ctx := forwardedFor(f.Context(), fmt.Sprintf("192.0.2.%d", n%250))
		return errOf(f.CreatePlayer(ctx, &pb.CreatePlayerRequest{Name: "x", SignupCode: code}))
	}
	f.exhaustRateLimit(300, func() error { return signUp("guess") })
	// Once the limit is exceeded, the correct code must get the same error as an incorrect one. The limit refills by
	// one attempt per second, so an incorrect code is sent before each correct one.
	f.exhaustRateLimit(0, func() error {
		_ = signUp("guess")
		return signUp("sesame")
	})
	f.newGame(&pb.CreateGameRequest{}, "b2")
}

func TestUnknownTokensAndIDsDoNotBlockSameAddress(t *testing.T) {
	testenv.Long(t)
	onEachStore(t, func(f *fixture) {
		id, third := f.newGame(&pb.CreateGameRequest{}, "")[0].GetId(), f.signUp("third")
		open := f.createGame(f.x, &pb.CreateGameRequest{}).GetId()
		f.restart() // This empties the token cache.

		const each = 3500 // This exceeds the burst of calls that one address is allowed.
		for want, wrong := range map[string]func(int) error{
			"NotFound GAME_NOT_FOUND": func(int) error {
				return errOf(f.GetStatus(f.Context(), &pb.GetStatusRequest{GameId: "0000-0000-0000-0000"}))
			},
			"Unauthenticated INVALID_TOKEN": func(i int) error {
				return errOf(f.Resign(f.withToken(fmt.Sprint("stale", i)), &pb.ResignRequest{GameId: id}))
			},
		} {
			for range each / 100 {
				if got := f.concurrently(100, wrong); got[want] != 100 {
					f.Fatalf("got %v, want only %s", got, want)
				}
			}
		}
		f.want(errOf(f.Move(f.x, move(id, "b2", 1))), "OK")
		f.want(errOf(f.JoinGame(third, &pb.JoinGameRequest{GameId: open})), "OK")
		got := f.concurrently(1000, func(int) error {
			return errOf(f.GetStatus(f.Context(), &pb.GetStatusRequest{GameId: id}))
		})
		if got["OK"] != 1000 {
			f.Errorf("calls with a valid id: got %v, want all OK", got)
		}
		if n := f.log.count("unknown tokens and ids", "from=127.0.0.1"); n < 1 || n > 2*len(f.conn.conns) {
			f.Errorf("got %d log lines about the limit, want 1 to %d", n, 2*len(f.conn.conns))
		}
	})
}

func TestGameQuotaIsExactUnderConcurrentCalls(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for range 3 { // These finished games force the server to recount partway through.
			id := f.createGame(f.x, &pb.CreateGameRequest{}).GetId()
			must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: id}))(f)
		}
		got := f.concurrently(500, func(int) error { return errOf(f.CreateGame(f.x, &pb.CreateGameRequest{})) })
		if got["OK"] != 500 {
			f.Errorf("creating 500 games: got %v, want all OK", got)
		}
		f.want(errOf(f.CreateGame(f.x, &pb.CreateGameRequest{})), quotaExceeded)

		// Use a single server, because each server counts only its own calls in progress.
		single := pb.NewTicTacToeClient(f.dial())
		got = f.concurrently(600, func(int) error { return errOf(single.CreateGame(f.o, &pb.CreateGameRequest{})) })
		if got["OK"] != 500 || got[quotaExceeded] != 100 {
			f.Errorf("creating 600 games: got %v, want 500 OK and 100 over the quota", got)
		}
	})
}

func TestUnfinishedGameQuota(t *testing.T) {
	testenv.Long(t)
	onEachStore(t, func(f *fixture) {
		over := f.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId()
		first := f.createGame(f.x, &pb.CreateGameRequest{RequestId: "first"}).GetId()
		theirs := f.createGame(f.o, &pb.CreateGameRequest{}).GetId()
		for range 499 {
			must.Do(f.CreateGame(f.x, &pb.CreateGameRequest{}))(f)
		}
		f.want(errOf(f.CreateGame(f.x, &pb.CreateGameRequest{})), quotaExceeded)
		f.want(errOf(f.FindMatch(f.x, &pb.FindMatchRequest{})), quotaExceeded)
		f.want(errOf(f.JoinGame(f.x, &pb.JoinGameRequest{GameId: theirs})), quotaExceeded)
		f.want(errOf(f.Rematch(f.x, &pb.RematchRequest{GameId: over})), quotaExceeded)

		f.want(errOf(f.CreateGame(f.x, &pb.CreateGameRequest{RequestId: "first"})), "OK")
		f.want(errOf(f.JoinGame(f.x, &pb.JoinGameRequest{GameId: first})), "OK")
		must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: first}))(f)
		for range 2 {
			f.want(errOf(f.Rematch(f.x, &pb.RematchRequest{GameId: over})), "OK")
		}
	})
}

func TestFullStreamQuotaDoesNotBlockMoves(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	id := f.newGame(&pb.CreateGameRequest{}, "")[0].GetId()
	watch := func(ctx context.Context) error {
		return errOf(must.Do(f.Watch(ctx, &pb.WatchRequest{GameId: id}))(t).Recv())
	}
	for ctx, quota := range map[context.Context]int{f.Context(): 2000, f.x: 1000} {
		got := f.concurrently(quota/2, func(int) error { return errors.Join(watch(ctx), watch(ctx)) })
		if got["OK"] != quota/2 {
			t.Fatalf("filling a quota of %d streams: got %v, want all OK", quota, got)
		}
		f.want(watch(ctx), quotaExceeded)
	}
	f.want(watch(f.o), "OK")
	f.want(errOf(f.Move(f.x, move(id, "b2", 1))), "OK")
}

func TestNoLimitsDisablesRateLimitsButNotSizeLimits(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{NoLimits: true})
	got := f.concurrently(1000, func(int) error {
		return errOf(f.CreatePlayer(f.x, &pb.CreatePlayerRequest{Name: "x"}))
	})
	if got["OK"] != 1000 {
		t.Errorf("1,000 sign-ups: got %v, want all OK", got)
	}
	long := strings.Repeat("x", 64<<10)
	f.want(errOf(f.CreatePlayer(f.x, &pb.CreatePlayerRequest{Name: long})), "ResourceExhausted")
	if _, err := f.GetServerInfo(f.withToken(long), &pb.GetServerInfoRequest{}); err == nil {
		t.Error("the gRPC port accepted a 64 KiB header")
	}
	_, _, body := f.fetch(http.MethodPost, rpcPath+"CreatePlayer", `{"name": "`+long+`"}`)
	code, _, _ := f.fetch(http.MethodGet, "", "", "Cookie", long[:32<<10])
	if !strings.Contains(body, "resource_exhausted") || code != http.StatusRequestHeaderFieldsTooLarge {
		t.Errorf("over HTTP: got %.100s and status %d, want resource_exhausted and status 431", body, code)
	}
}

func TestReplySizeIsBounded(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	for range 50 {
		must.Do(f.CreateGame(f.x, &pb.CreateGameRequest{Listed: true, Rules: &pb.Rules{Size: new(int32(64))}}))(t)
	}
	first := must.Do(f.ListGames(f.Context(), &pb.ListGamesRequest{}))(t)
	all, pages := f.listGames(f.Context(), 0, 0)
	if proto.Size(first) > 64<<10 || len(slices.Compact(all)) != 50 || pages > 5 {
		t.Errorf("got %d games on %d pages, the first of %d bytes; want 50 games on at most 5 pages of at most 64 KiB",
			len(all), pages, proto.Size(first))
	}
}

func TestUnreadRepliesBlockOnlyTheirConnection(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{NoLimits: true}) // Otherwise a rate limit would reject the calls first.
	id := f.newGame(&pb.CreateGameRequest{}, "")[0].GetId()

	// With a flow-control window of zero, the server can send the headers of a reply but none of its data.
	stalled := must.Do(net.Dial("tcp", f.Addr()))(t)
	defer stalled.Close()
	f.ok(stalled.SetDeadline(time.Now().Add(wait.Timeout)))
	must.Do(io.WriteString(stalled, http2.ClientPreface))(t)
	frames := http2.NewFramer(stalled, stalled)
	f.ok(frames.WriteSettings(http2.Setting{ID: http2.SettingInitialWindowSize, Val: 0}))
	var headers bytes.Buffer
	for _, field := range [][2]string{
		{":method", "POST"},
		{":scheme", "http"},
		{":authority", "test"},
		{":path", pb.TicTacToe_GetServerInfo_FullMethodName},
		{"content-type", "application/grpc"},
	} {
		f.ok(hpack.NewEncoder(&headers).WriteField(hpack.HeaderField{Name: field[0], Value: field[1], Sensitive: true}))
	}
	answered := func(stream uint32) bool {
		f.ok(frames.WriteHeaders(http2.HeadersFrameParam{
			StreamID: stream, BlockFragment: headers.Bytes(), EndHeaders: true,
		}))
		f.ok(frames.WriteData(stream, true, make([]byte, 5)))
		for {
			if frame := must.Do(frames.ReadFrame())(t).Header(); frame.StreamID == stream {
				return frame.Type == http2.FrameHeaders
			}
		}
	}
	readReply := func(stream uint32) {
		for _, window := range []uint32{0, stream} { // Stream 0 is the connection.
			f.ok(frames.WriteWindowUpdate(window, 1<<10))
		}
		for {
			frame := must.Do(frames.ReadFrame())(t).Header()
			if frame.StreamID == stream && frame.Flags.Has(http2.FlagHeadersEndStream) {
				return
			}
		}
	}
	unread := 0
	for call := uint32(0); unread < 5000 && answered(2*call+1); call++ {
		// Read a few replies. Otherwise, on a slow machine, the server would close the connection as stalled.
		if call%100 == 0 {
			readReply(2*call + 1)
		} else {
			unread++
		}
	}
	if unread != 4096 {
		t.Errorf("got %d unread replies, want 4096", unread)
	}
	f.want(errOf(f.Move(f.x, move(id, "a1", 1))), "OK")
	f.ok(stalled.Close())
	f.want(errOf(f.Move(f.o, move(id, "a2", 2))), "OK")
}

func TestCompressedRequestIsRejectedWithoutDecompression(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	_, _, body := f.fetch(http.MethodPost, rpcPath+"ListGames", "bomb", "Content-Encoding", "gzip")
	if !strings.Contains(body, "unknown compression") {
		t.Errorf("got %s, want an error about unknown compression", body)
	}
}

// The timeout applies to real sockets, so this test takes real time. All of its cases share one wait.
func TestClientThatSendsNoRequestTimesOut(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := newFixture(t, server.Config{})
	var waits []func() error
	page := must.Do(url.Parse(f.PageURL()))(t).Host
	const headersOnly = "POST /" + rpcPath + "Move HTTP/1.1\r\nHost: x\r\nConnection: close\r\n" +
		"Content-Type: application/json\r\nContent-Length: 9\r\n\r\n"
	for _, tt := range [][2]string{{f.Addr(), ""}, {page, ""}, {page, headersOnly}} {
		conn := must.Do(net.Dial("tcp", tt[0]))(t)
		defer conn.Close()
		f.ok(conn.SetDeadline(time.Now().Add(wait.Timeout)))
		must.Do(io.WriteString(conn, tt[1]))(t)
		waits = append(waits, func() error { return errOf(io.ReadAll(conn)) })
	}
	for _, method := range []string{pb.TicTacToe_Move_FullMethodName, pb.TicTacToe_Watch_FullMethodName} {
		stream := must.Do(f.conn.NewStream(f.x, &grpc.StreamDesc{ClientStreams: true, ServerStreams: true}, method))(t)
		waits = append(waits, func() error {
			if err := stream.RecvMsg(&pb.MoveResponse{}); status.Code(err) != codes.Canceled {
				return fmt.Errorf("%s: %w", method, err)
			}
			return nil
		})
	}
	id := f.newGame(&pb.CreateGameRequest{}, "")[0].GetId()
	quiet := must.Do(f.Watch(f.o, &pb.WatchRequest{GameId: id, AfterVersion: new(int32(2))}))(t)
	for _, awaitClose := range waits {
		f.ok(awaitClose())
	}
	must.Do(f.Move(f.x, move(id, "b2", 1)))(t)
	f.want(errOf(quiet.Recv()), "OK") // The timeout does not apply to a stream that has sent its request.
}

func TestIndividualLimitsCanBeConfigured(t *testing.T) {
	t.Parallel()
	signUp := func(f *fixture) error {
		return errOf(f.CreatePlayer(f.Context(), &pb.CreatePlayerRequest{Name: "one"}))
	}
	strict := newFixture(t, server.Config{NoLimits: true, Limits: server.Limits{SignUps: 3, UnfinishedGames: 1}})
	strict.want(signUp(strict), "OK")
	strict.want(signUp(strict), rateLimited)
	must.Do(strict.CreateGame(strict.x, &pb.CreateGameRequest{}))(t)
	strict.want(errOf(strict.CreateGame(strict.x, &pb.CreateGameRequest{})), quotaExceeded)

	unlimited := newFixture(t, server.Config{Limits: server.Limits{SignUps: -1}})
	if results := unlimited.concurrently(700, func(int) error { return signUp(unlimited) }); results["OK"] != 700 {
		t.Errorf("700 sign-ups: got %v, want all OK", results)
	}
}
