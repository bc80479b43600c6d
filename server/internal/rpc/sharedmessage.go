package rpc

import (
	"hash/maphash"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
)

// cacheLife is how long a snapshotCache keeps anything, so that an idle server holds nothing.
const cacheLife = 10 * time.Second

// A SharedMessage is built and encoded once for all its watchers. Streams that have
// stalled so hold the same bytes rather than copies. Nobody may change it.
type SharedMessage struct {
	proto.Message
	// Binary and JSON return the message's encodings.
	Binary, JSON func() ([]byte, error)
}

func share(m proto.Message) *SharedMessage {
	return &SharedMessage{
		Message: m,
		Binary:  sync.OnceValues(func() ([]byte, error) { return proto.Marshal(m) }),
		JSON:    sync.OnceValues(func() ([]byte, error) { return protojson.Marshal(m) }),
	}
}

// A sharedSnapshot is the message for a snapshot, alone and as an event of a stream.
type sharedSnapshot struct {
	game  *pb.Game
	event *SharedMessage
	of    *match.Snapshot
}

// A snapshotCache holds the messages that were sent lately.
type snapshotCache struct {
	seed maphash.Seed
	// There are as many slots as the longest game has moves.
	slots  [4096]atomic.Pointer[sharedSnapshot]
	filled atomic.Bool
}

func newSnapshotCache() *snapshotCache { return &snapshotCache{seed: maphash.MakeSeed()} }

func (c *snapshotCache) get(s *match.Snapshot) *sharedSnapshot {
	slot := &c.slots[(maphash.String(c.seed, string(s.ID))+uint64(s.Version))%uint64(len(c.slots))]
	if shared := slot.Load(); shared != nil && shared.of == s {
		return shared
	}
	game := toGame(s)
	shared := &sharedSnapshot{game, share(&pb.WatchResponse{Event: &pb.WatchResponse_Game{Game: game}}), s}
	slot.Store(shared)
	if !c.filled.Swap(true) {
		time.AfterFunc(cacheLife, c.empty)
	}
	return shared
}

func (c *snapshotCache) empty() {
	c.filled.Store(false)
	for i := range c.slots {
		c.slots[i].Store(nil)
	}
}
