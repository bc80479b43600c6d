//go:build linux

package e2e

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"testing"
	"time"

	"golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// unreadCalls is the number of concurrent calls that each connection makes.
const unreadCalls = 4000

// A rawCall is an HTTP/2 request.
type rawCall struct {
	method, path, contentType string
	body                      []byte
}

// callWithoutReading makes a call many times on one connection. The connection's flow-control window is zero, so the
// server cannot send any reply body. The returned channel is closed when the server closes the connection.
func callWithoutReading(t *testing.T, addr string, call rawCall) (closed <-chan struct{}) {
	conn := must.Do(net.Dial("tcp", addr))(t)
	t.Cleanup(func() { _ = conn.Close() })
	var headers bytes.Buffer
	for _, field := range [][2]string{
		{":method", call.method}, {":scheme", "http"}, {":authority", "test"}, {":path", call.path},
		{"content-type", call.contentType},
	} {
		header := hpack.HeaderField{Name: field[0], Value: field[1], Sensitive: true}
		must.NoError(t, hpack.NewEncoder(&headers).WriteField(header))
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
		begin := http2.HeadersFrameParam{StreamID: 2*i + 1, BlockFragment: headers.Bytes(), EndHeaders: true}
		if frames.WriteHeaders(begin) != nil || frames.WriteData(begin.StreamID, true, call.body) != nil {
			break // The server has closed the connection.
		}
	}
	return done
}

// An unreadFlood is a server that stores the longest possible game, and the calls that fetch that game.
type unreadFlood struct {
	*server
	player                   *client.Client
	request                  *pb.GetStatusRequest
	inGRPC, inJSON, download rawCall
}

func newUnreadFlood(t *testing.T) unreadFlood {
	testenv.Long(t)
	t.Parallel()
	// The race detector would multiply the memory that these tests measure.
	f := unreadFlood{server: newServerOf(t, buildWithoutRaceDetector(t))}
	id := playLongestGame(t, f.server.player("ada")).ID
	f.crashAndRestart() // Restart, so that the memory used to play the game is not measured.
	f.player, f.request = f.server.player("bo"), &pb.GetStatusRequest{GameId: id, IncludeMoves: true}
	const path = pb.TicTacToe_GetStatus_FullMethodName
	message := must.Do(proto.Marshal(f.request))(t)
	framed := append([]byte{0, 0, 0, 0, byte(len(message))}, message...)
	f.inGRPC = rawCall{http.MethodPost, path, "application/grpc", framed}
	f.inJSON = rawCall{http.MethodPost, path, "application/json", must.Do(protojson.Marshal(f.request))(t)}
	f.download = rawCall{method: http.MethodGet, path: "/" + id + ".jsonl"}
	return f
}

// playUntilClosed plays games until the server has closed all of the connections. It then checks that the server's
// peak memory use was under memoryLimit, in MiB.
func (f unreadFlood) playUntilClosed(t *testing.T, memoryLimit int, connections ...<-chan struct{}) {
	ctx, player := wait.Context(t), f.player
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
	peak := f.memoryMiB(t, "VmHWM")
	t.Logf("the peak memory was %d MiB, and the player's slowest three calls took %v", peak, slowest)
	if peak >= memoryLimit {
		t.Errorf("the server used %d MiB, want under %d", peak, memoryLimit)
	}
}

func TestUnreadRepliesOnOneConnectionUseLittleMemory(t *testing.T) {
	f := newUnreadFlood(t)
	f.playUntilClosed(t, 256, callWithoutReading(t, f.http, f.inJSON))
}

func TestUnreadRepliesOverGRPCUseLittleMemory(t *testing.T) {
	f := newUnreadFlood(t)
	var connections []<-chan struct{}
	for range 3 { // Two connections are enough to use all of the buffer space for their address.
		connections = append(connections, callWithoutReading(t, f.addr, f.inGRPC))
	}
	f.playUntilClosed(t, 256, connections...)
}

func TestUnreadRepliesOfEveryKindUseBoundedMemory(t *testing.T) {
	f := newUnreadFlood(t)
	var connections []<-chan struct{}
	for range 3 {
		connections = append(connections, callWithoutReading(t, f.addr, f.inGRPC))
		script := rawCall{method: http.MethodGet, path: "/assets/app.js"}
		for _, call := range []rawCall{f.inGRPC, f.inJSON, f.download, script} {
			connections = append(connections, callWithoutReading(t, f.http, call))
		}
	}
	f.playUntilClosed(t, peakMemoryLimit, connections...)

	// The buffer space has been released, so a client that does read gets every reply.
	reader, ctx := f.raw(), withToken(wait.Context(t), f.player.Token())
	inParallel(t, 300, func(int) { must.Do(reader.GetStatus(ctx, f.request))(t) })
}
