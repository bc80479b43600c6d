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

const (
	rateLimited   = "ResourceExhausted RATE_LIMITED with a delay"
	quotaExceeded = "ResourceExhausted QUOTA_EXCEEDED with a delay"
)

var behindProxy = server.Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}}

func forwardedFor(ctx context.Context, ip string) context.Context {
	return metadata.AppendToOutgoingContext(ctx, "x-forwarded-for", ip)
}

// exhaust repeats a call until a rate refuses it, and wants a number let through first.
func (f *fixture) exhaust(atLeast int, call func() error) {
	f.Helper()
	for n := range 100 + 20*atLeast {
		if verdict(call()) == rateLimited {
			if n < atLeast {
				f.Errorf("refused after %d calls, not %d", n, atLeast)
			}
			return
		}
	}
	f.Fatal("never refused")
}

func TestSignUpsAreLimitedByAddress(t *testing.T) {
	t.Parallel()
	f, req := newFixture(t, behindProxy), &pb.CreatePlayerRequest{Name: "pupil"}
	school := forwardedFor(f.Context(), "192.0.2.1")
	if class := f.atOnce(200, func(int) error { return failure(f.CreatePlayer(school, req)) }); class["OK"] != 200 {
		t.Errorf("a class of 200: %v", class)
	}
	f.exhaust(300, func() error { return failure(f.CreatePlayer(school, req)) })
	f.want(failure(f.CreatePlayer(forwardedFor(f.Context(), "192.0.2.2"), req)), "OK")

	// The other port draws on the same allowance, which gains one a second.
	var reason string
	for n := 0; n < 100 && reason == ""; n++ {
		_, header, _ := f.fetch(http.MethodPost, rpcPath+"CreatePlayer", `{"name": "x"}`, "X-Forwarded-For", "192.0.2.1")
		reason = header.Get("Error-Reason")
	}
	if reason != "RATE_LIMITED" {
		t.Errorf("over HTTP: %q", reason)
	}
}

func TestGuessingACodeIsLimited(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{SignupCode: "sesame"})
	n := 0
	signUp := func(code string) error { // The header counts for nothing, as no proxy is trusted.
		n++
		return failure(f.CreatePlayer(forwardedFor(f.Context(), fmt.Sprintf("192.0.2.%d", n%250)), &pb.CreatePlayerRequest{Name: "x", SignupCode: code}))
	}
	f.exhaust(300, func() error { return signUp("guess") })
	// A right guess must look like a wrong one. The allowance gains one a
	// second, so another wrong guess comes before each try.
	f.exhaust(0, func() error {
		_ = signUp("guess")
		return signUp("sesame")
	})
	f.newGame(&pb.CreateGameRequest{}, "b2")
}

func TestWrongTokensAndIDsCostANeighbourNothing(t *testing.T) {
	testenv.Long(t)
	onEachStore(t, func(f *fixture) {
		id, third := f.newGame(&pb.CreateGameRequest{}, "")[0].GetId(), f.signUp("third")
		open := must.Do(f.CreateGame(f.x, &pb.CreateGameRequest{}))(f).GetGame().GetId()
		f.restart() // Now it knows nobody's token.

		const each = 3500 // This is more than an address may ask at once.
		for want, wrong := range map[string]func(int) error{
			"NotFound GAME_NOT_FOUND": func(int) error {
				return failure(f.GetStatus(f.Context(), &pb.GetStatusRequest{GameId: "0000-0000-0000-0000"}))
			},
			"Unauthenticated INVALID_TOKEN": func(i int) error {
				return failure(f.Resign(f.withToken(fmt.Sprint("stale", i)), &pb.ResignRequest{GameId: id}))
			},
		} {
			for range each / 100 {
				if got := f.atOnce(100, wrong); got[want] != 100 {
					f.Fatalf("got %v, want only %s", got, want)
				}
			}
		}
		f.want(failure(f.Move(f.x, move(id, "b2", 1))), "OK")
		f.want(failure(f.JoinGame(third, &pb.JoinGameRequest{GameId: open})), "OK")
		if got := f.atOnce(1000, func(int) error { return failure(f.GetStatus(f.Context(), &pb.GetStatusRequest{GameId: id})) }); got["OK"] != 1000 {
			f.Errorf("right ids got %v", got)
		}
		if n := f.log.count("unknown tokens and ids", "from=127.0.0.1"); n < 1 || n > 2*len(f.conn.conns) {
			f.Errorf("the log has %d lines on it", n)
		}
	})
}

func TestAQuotaOfGamesCanBeFilledAtOnce(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for range 3 { // Games that have ended make the server count again half way.
			must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: must.Do(f.CreateGame(f.x, &pb.CreateGameRequest{}))(f).GetGame().GetId()}))(f)
		}
		if got := f.atOnce(500, func(int) error { return failure(f.CreateGame(f.x, &pb.CreateGameRequest{})) }); got["OK"] != 500 {
			f.Errorf("500 games: %v", got)
		}
		f.want(failure(f.CreateGame(f.x, &pb.CreateGameRequest{})), quotaExceeded)

		one := pb.NewTicTacToeClient(f.dial()) // Each server knows only of its own calls under way.
		if got := f.atOnce(600, func(int) error { return failure(one.CreateGame(f.o, &pb.CreateGameRequest{})) }); got["OK"] != 500 || got[quotaExceeded] != 100 {
			f.Errorf("600 games: %v", got)
		}
	})
}

func TestUnfinishedGamesHaveAQuota(t *testing.T) {
	testenv.Long(t)
	onEachStore(t, func(f *fixture) {
		over := f.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId()
		first := must.Do(f.CreateGame(f.x, &pb.CreateGameRequest{RequestId: "first"}))(f).GetGame().GetId()
		theirs := must.Do(f.CreateGame(f.o, &pb.CreateGameRequest{}))(f).GetGame().GetId()
		for range 499 {
			must.Do(f.CreateGame(f.x, &pb.CreateGameRequest{}))(f)
		}
		f.want(failure(f.CreateGame(f.x, &pb.CreateGameRequest{})), quotaExceeded)
		f.want(failure(f.FindMatch(f.x, &pb.FindMatchRequest{})), quotaExceeded)
		f.want(failure(f.JoinGame(f.x, &pb.JoinGameRequest{GameId: theirs})), quotaExceeded)
		f.want(failure(f.Rematch(f.x, &pb.RematchRequest{GameId: over})), quotaExceeded)

		f.want(failure(f.CreateGame(f.x, &pb.CreateGameRequest{RequestId: "first"})), "OK")
		f.want(failure(f.JoinGame(f.x, &pb.JoinGameRequest{GameId: first})), "OK")
		must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: first}))(f)
		for range 2 {
			f.want(failure(f.Rematch(f.x, &pb.RematchRequest{GameId: over})), "OK")
		}
	})
}

func TestStreamsHaveAQuotaThatLeavesRoomForMoves(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	id := f.newGame(&pb.CreateGameRequest{}, "")[0].GetId()
	watch := func(ctx context.Context) error {
		return failure(must.Do(f.Watch(ctx, &pb.WatchRequest{GameId: id}))(t).Recv())
	}
	for ctx, quota := range map[context.Context]int{f.Context(): 2000, f.x: 1000} {
		if got := f.atOnce(quota/2, func(int) error { return errors.Join(watch(ctx), watch(ctx)) }); got["OK"] != quota/2 {
			t.Fatalf("within a quota of %d: %v", quota, got)
		}
		f.want(watch(ctx), quotaExceeded)
	}
	f.want(watch(f.o), "OK")
	f.want(failure(f.Move(f.x, move(id, "b2", 1))), "OK")
}

func TestNoLimitsLiftsRatesButNotSizes(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{NoLimits: true})
	if got := f.atOnce(1000, func(int) error { return failure(f.CreatePlayer(f.x, &pb.CreatePlayerRequest{Name: "x"})) }); got["OK"] != 1000 {
		t.Error(got)
	}
	long := strings.Repeat("x", 64<<10)
	f.want(failure(f.CreatePlayer(f.x, &pb.CreatePlayerRequest{Name: long})), "ResourceExhausted")
	if _, err := f.GetServerInfo(f.withToken(long), &pb.GetServerInfoRequest{}); err == nil {
		t.Error("gRPC took a header of 64 KiB")
	}
	_, _, body := f.fetch(http.MethodPost, rpcPath+"CreatePlayer", `{"name": "`+long+`"}`)
	code, _, _ := f.fetch(http.MethodGet, "", "", "Cookie", long[:32<<10])
	if !strings.Contains(body, "resource_exhausted") || code != http.StatusRequestHeaderFieldsTooLarge {
		t.Errorf("over HTTP: %.100s, and %d", body, code)
	}
}

func TestAReplyHasABoundedSize(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	for range 50 {
		must.Do(f.CreateGame(f.x, &pb.CreateGameRequest{Listed: true, Rules: &pb.Rules{Size: new(int32(64))}}))(t)
	}
	first := must.Do(f.ListGames(f.Context(), &pb.ListGamesRequest{}))(t)
	if all, pages := f.listed(f.Context(), 0, 0); proto.Size(first) > 64<<10 || len(slices.Compact(all)) != 50 || pages > 5 {
		t.Errorf("%d games on %d pages, the first of %d bytes", len(all), pages, proto.Size(first))
	}
}

func TestAClientThatReadsNothingHoldsUpOnlyItsConnection(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{NoLimits: true}) // No rate may refuse the calls first.
	id := f.newGame(&pb.CreateGameRequest{}, "")[0].GetId()

	// With a window of zero, the server can send the headers of a reply but none of its data.
	deaf := must.Do(net.Dial("tcp", f.Addr()))(t)
	defer deaf.Close()
	f.ok(deaf.SetDeadline(time.Now().Add(wait.Timeout)))
	must.Do(io.WriteString(deaf, http2.ClientPreface))(t)
	frames := http2.NewFramer(deaf, deaf)
	f.ok(frames.WriteSettings(http2.Setting{ID: http2.SettingInitialWindowSize, Val: 0}))
	var headers bytes.Buffer
	for _, field := range [][2]string{
		{":method", "POST"}, {":scheme", "http"}, {":authority", "test"}, {":path", pb.TicTacToe_GetServerInfo_FullMethodName}, {"content-type", "application/grpc"},
	} {
		f.ok(hpack.NewEncoder(&headers).WriteField(hpack.HeaderField{Name: field[0], Value: field[1], Sensitive: true}))
	}
	answered := func(stream uint32) bool {
		f.ok(frames.WriteHeaders(http2.HeadersFrameParam{StreamID: stream, BlockFragment: headers.Bytes(), EndHeaders: true}))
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
		// A few replies are read, or on a slow machine the server would close the connection for stalling.
		if call%100 == 0 {
			readReply(2*call + 1)
		} else {
			unread++
		}
	}
	if unread != 4096 {
		t.Errorf("%d replies were left unread", unread)
	}
	f.want(failure(f.Move(f.x, move(id, "a1", 1))), "OK")
	f.ok(deaf.Close())
	f.want(failure(f.Move(f.o, move(id, "a2", 2))), "OK")
}

func TestACompressedRequestIsRefusedUnread(t *testing.T) {
	t.Parallel()
	if _, _, body := newFixture(t, server.Config{}).fetch(http.MethodPost, rpcPath+"ListGames", "bomb", "Content-Encoding", "gzip"); !strings.Contains(body, "unknown compression") {
		t.Error(body)
	}
}

// The limit is enforced by sockets, so this takes real time, once for all of its cases.
func TestSilenceIsNotWaitedForForever(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := newFixture(t, server.Config{})
	var waits []func() error
	page := must.Do(url.Parse(f.PageURL()))(t).Host
	for _, tt := range [][2]string{{f.Addr(), ""}, {page, ""}, {page, "POST /" + rpcPath + "Move HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n"}} {
		conn := must.Do(net.Dial("tcp", tt[0]))(t)
		defer conn.Close()
		f.ok(conn.SetDeadline(time.Now().Add(wait.Timeout)))
		must.Do(io.WriteString(conn, tt[1]))(t)
		waits = append(waits, func() error { return failure(io.ReadAll(conn)) })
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
	f.want(failure(quiet.Recv()), "OK") // A stream that has asked may stay quiet.
}

func TestSingleLimitsCanBeSet(t *testing.T) {
	t.Parallel()
	signUp := func(f *fixture) error {
		return failure(f.CreatePlayer(f.Context(), &pb.CreatePlayerRequest{Name: "one"}))
	}
	few := newFixture(t, server.Config{NoLimits: true, Limits: server.Limits{SignUps: 3, UnfinishedGames: 1}})
	few.want(signUp(few), "OK")
	few.want(signUp(few), "ResourceExhausted RATE_LIMITED with a delay")
	must.Do(few.CreateGame(few.x, &pb.CreateGameRequest{}))(t)
	few.want(failure(few.CreateGame(few.x, &pb.CreateGameRequest{})), "ResourceExhausted QUOTA_EXCEEDED with a delay")

	class := newFixture(t, server.Config{Limits: server.Limits{SignUps: -1}})
	if verdicts := class.atOnce(700, func(int) error { return signUp(class) }); verdicts["OK"] != 700 {
		t.Errorf("got %v", verdicts)
	}
}
