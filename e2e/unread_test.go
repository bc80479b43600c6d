//go:build linux

package e2e

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"testing"
	"time"

	"golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"
	"google.golang.org/protobuf/proto"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// unreadCalls is how many calls a connection makes at once.
const unreadCalls = 4000

// A rawCall is an HTTP/2 request.
type rawCall struct {
	method, path, contentType string
	body                      []byte
}

// callWithoutReading makes a call many times on one connection, whose window of zero lets the server send
// no reply. The result is closed once the server has closed the connection.
func callWithoutReading(t *testing.T, addr string, call rawCall) (closed <-chan struct{}) {
	conn := must.Do(net.Dial("tcp", addr))(t)
	t.Cleanup(func() { _ = conn.Close() })
	var headers bytes.Buffer
	for _, field := range [][2]string{
		{":method", call.method}, {":scheme", "http"}, {":authority", "test"}, {":path", call.path}, {"content-type", call.contentType},
	} {
		must.NoError(t, hpack.NewEncoder(&headers).WriteField(hpack.HeaderField{Name: field[0], Value: field[1], Sensitive: true}))
	}
	must.Do(io.WriteString(conn, http2.ClientPreface))(t)
	frames := http2.NewFramer(conn, nil)
	must.NoError(t, frames.WriteSettings(http2.Setting{ID: http2.SettingInitialWindowSize, Val: 0}))

	done := make(chan struct{})
	go func() {
		defer close(done)
		_, _ = io.Copy(io.Discard, conn)
	}()
	for i := range uint32(unreadCalls) {
		err := frames.WriteHeaders(http2.HeadersFrameParam{StreamID: 2*i + 1, BlockFragment: headers.Bytes(), EndHeaders: true})
		if err != nil || frames.WriteData(2*i+1, true, call.body) != nil { // The server has closed it already.
			break
		}
	}
	return done
}

func TestUnreadRepliesTakeBoundedMemory(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	const memoryLimit = 256
	// The race detector would multiply the memory that this test measures.
	s := newServerOf(t, buildWithoutRaceDetector(t), "--limits", "anonymous-calls=off")
	player, ctx := s.player("ada"), wait.Context(t)
	full := playLongestGame(t, player)
	req := &pb.GetStatusRequest{GameId: full.ID, IncludeMoves: true}
	message := must.Do(proto.Marshal(req))(t)
	overGRPC := rawCall{
		http.MethodPost, pb.TicTacToe_GetStatus_FullMethodName, "application/grpc",
		append([]byte{0, 0, 0, 0, byte(len(message))}, message...),
	}
	inJSON := overGRPC
	inJSON.contentType, inJSON.body = "application/json", fmt.Appendf(nil, `{"gameId":%q,"includeMoves":true}`, full.ID)

	// A client that does read gets every reply, however many calls it makes at once.
	reader := s.raw()
	inParallel(t, 300, func(int) { must.Do(reader.GetStatus(ctx, req))(t) })

	connections := []<-chan struct{}{callWithoutReading(t, s.http, inJSON)}
	for range 3 {
		connections = append(connections, callWithoutReading(t, s.addr, overGRPC), callWithoutReading(t, s.http, overGRPC),
			callWithoutReading(t, s.http, rawCall{method: http.MethodGet, path: "/" + full.ID + ".sgf"}),
			callWithoutReading(t, s.http, rawCall{method: http.MethodGet, path: "/assets/app.js"}))
	}
	var slowest time.Duration
	for _, closed := range connections {
		wait.Until(t, "the server to close a connection that does not read", func() bool {
			began := time.Now()
			game := must.Do(player.CreateGame(ctx, client.GameOptions{BothSides: true}))(t).Game
			must.Do(player.Resign(ctx, must.Do(player.Move(ctx, game, game.EmptyCells()[0]))(t).ID))(t)
			slowest = max(slowest, time.Since(began))
			select {
			case <-closed:
				return true
			default:
				return false
			}
		})
	}
	must.Do(reader.GetStatus(ctx, req))(t)
	peak := s.megabytes(t, "VmHWM")
	t.Logf("the peak memory was %d MiB, and the player's slowest three calls took %v", peak, slowest)
	if peak >= memoryLimit {
		t.Errorf("the server used %d MiB, want under %d", peak, memoryLimit)
	}
}
