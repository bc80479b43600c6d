package transport

import (
	"context"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/admit"
)

// Each case is a sequence of steps: "ref" and "free" are gRPC's calls on the reply's buffers, and "end" cancels the
// call's context.
func TestReplyIsUnreadUntilSentOrDropped(t *testing.T) {
	for steps, wantUnread := range map[string]bool{
		"ref free end":               true,
		"ref free end ref free":      true,
		"ref free end ref free free": false,
		"ref ref free free free end": false,
		"ref free end free":          false,
		"ref end free":               false,
		"end free":                   false,
		"ref end free ref free free": false,
	} {
		synctest.Test(t, func(t *testing.T) {
			gate := admit.NewGate(admit.Config{LimitLogger: admit.NewLimitLogger(slog.New(slog.DiscardHandler))})
			var disconnected atomic.Bool
			outbox := gate.Backlog.Open(func() { disconnected.Store(true) })
			ctx, end := context.WithCancel(t.Context())
			defer end()
			ctx = NewDispatcher(Config{Gate: gate}).open(ctx, nil, outbox)
			admit.CallOf(ctx).RequestArrived()
			buffers := must.Do(replyCodec{}.Marshal(must.Do(queueReply(ctx, &pb.Game{Id: "x"}, 0, nil))(t)))(t)
			for step := range strings.FieldsSeq(steps) {
				map[string]func(){"ref": buffers.Ref, "free": buffers.Free, "end": end}[step]()
			}
			time.Sleep(2 * admit.StallTimeout)
			must.Equal(t, "whether the connection is closed after "+steps, disconnected.Load(), wantUnread)
		})
	}
}
