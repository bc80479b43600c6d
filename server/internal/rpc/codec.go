package rpc

import (
	"hash/maphash"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/encoding"
	protocodec "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// A codec encodes a snapshot once for the mover and all the watchers. That saves
// time, and streams that have stalled hold the same bytes rather than copies.
//
// It rests on two facts: the snapshot of a version never changes, and a
// MoveResponse and a WatchResponse with the same game are the same bytes.
type codec struct {
	encoding.CodecV2
	seed   maphash.Seed
	recent [4096]atomic.Pointer[encoded] // as many as the longest game has moves
	filled atomic.Bool                   // since it was last emptied
}

// codecMemory is how long encodings are kept, so that an idle server holds none.
const codecMemory = 10 * time.Second

type encoded struct {
	game    string
	version int32
	data    mem.Buffer
}

// NewCodec returns the codec for the service's gRPC server.
func NewCodec() encoding.CodecV2 {
	return &codec{CodecV2: encoding.GetCodecV2(protocodec.Name), seed: maphash.MakeSeed()}
}

func (c *codec) Marshal(message any) (mem.BufferSlice, error) {
	var game *pb.Game
	switch m := message.(type) {
	case *pb.MoveResponse:
		game = m.GetGame()
	case *pb.WatchResponse:
		game = m.GetGame()
	}
	if game == nil {
		return c.CodecV2.Marshal(message)
	}
	slot := &c.recent[(maphash.String(c.seed, game.GetId())+uint64(game.GetVersion()))%uint64(len(c.recent))]
	e := slot.Load()
	if e == nil || e.game != game.GetId() || e.version != game.GetVersion() {
		data, err := proto.Marshal(message.(proto.Message))
		if err != nil {
			return nil, err
		}
		e = &encoded{game.GetId(), game.GetVersion(), mem.SliceBuffer(data)}
		if slot.Store(e); !c.filled.Swap(true) {
			time.AfterFunc(codecMemory, c.empty)
		}
	}
	return mem.BufferSlice{e.data}, nil
}

func (c *codec) empty() {
	c.filled.Store(false)
	for i := range c.recent {
		c.recent[i].Store(nil)
	}
}
