package rpc

import (
	"hash/maphash"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/encoding"
	protocodec "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
)

// codecMemory is how long snapshots are kept, so that an idle server holds none.
const codecMemory = 10 * time.Second

// A Codec is gRPC's codec for protobuf, except that it builds and encodes a
// snapshot once for the mover and all the watchers. That saves time, and streams
// that have stalled hold the same bytes rather than copies.
//
// It rests on two facts: the snapshot of a version never changes, and a
// MoveResponse and a WatchResponse with the same game are the same bytes.
type Codec struct {
	encoding.CodecV2
	seed   maphash.Seed
	recent [4096]atomic.Pointer[shared] // as many as the longest game has moves
	filled atomic.Bool                  // since it was last emptied
}

type shared struct {
	game   *pb.Game
	encode sync.Once
	data   mem.Buffer // nil if encoding failed
}

// NewCodec returns a codec for a Service and its gRPC server.
func NewCodec() *Codec {
	return &Codec{CodecV2: encoding.GetCodecV2(protocodec.Name), seed: maphash.MakeSeed()}
}

func (c *Codec) slot(id string, version int32) *atomic.Pointer[shared] {
	return &c.recent[(maphash.String(c.seed, id)+uint64(version))%uint64(len(c.recent))]
}

// share returns the message for a snapshot, which nobody may change.
func (c *Codec) share(s *match.Snapshot) *pb.Game {
	id, version := string(s.ID), int32(s.Version)
	slot := c.slot(id, version)
	e := slot.Load()
	if e == nil || e.game.GetId() != id || e.game.GetVersion() != version {
		e = &shared{game: toGame(s)}
		if slot.Store(e); !c.filled.Swap(true) {
			time.AfterFunc(codecMemory, c.empty)
		}
	}
	return e.game
}

// Marshal implements encoding.CodecV2.
func (c *Codec) Marshal(message any) (mem.BufferSlice, error) {
	var game *pb.Game
	switch m := message.(type) {
	case owed:
		return m.encode(c)
	case *pb.MoveResponse:
		game = m.GetGame()
	case *pb.WatchResponse:
		game = m.GetGame()
	}
	if e := c.slot(game.GetId(), game.GetVersion()).Load(); e != nil && e.game == game {
		e.encode.Do(func() {
			if data, err := proto.Marshal(message.(proto.Message)); err == nil {
				e.data = mem.SliceBuffer(data)
			}
		})
		if e.data != nil {
			return mem.BufferSlice{e.data}, nil
		}
	}
	return c.CodecV2.Marshal(message)
}

func (c *Codec) empty() {
	c.filled.Store(false)
	for i := range c.recent {
		c.recent[i].Store(nil)
	}
}
