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

// cacheLifetime is the maximum time that a snapshotCache keeps a message, so that an idle server frees the memory.
const cacheLifetime = 10 * time.Second

// A SharedMessage is a message that is built and encoded once for all of its watchers. Stalled streams then refer to
// the same bytes instead of each holding a copy. It must not be modified.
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

// A sharedSnapshot holds the protobuf form of a snapshot, both as a Game and as an event for Watch streams.
type sharedSnapshot struct {
	game     *pb.Game
	event    *SharedMessage
	snapshot *match.Snapshot
}

// A snapshotCache is a direct-mapped cache of the messages for recently sent snapshots.
type snapshotCache struct {
	seed maphash.Seed
	// Consecutive versions of a game use consecutive slots. There are as many slots as the longest possible game has
	// moves, so a game's versions rarely evict each other.
	slots          [4096]atomic.Pointer[sharedSnapshot]
	clearScheduled atomic.Bool
}

func newSnapshotCache() *snapshotCache { return &snapshotCache{seed: maphash.MakeSeed()} }

func (c *snapshotCache) get(s *match.Snapshot) *sharedSnapshot {
	slot := &c.slots[(maphash.String(c.seed, string(s.ID))+uint64(s.Version))%uint64(len(c.slots))]
	if shared := slot.Load(); shared != nil && shared.snapshot == s {
		return shared
	}
	game := toGame(s)
	shared := &sharedSnapshot{game, share(&pb.WatchResponse{Event: &pb.WatchResponse_Game{Game: game}}), s}
	slot.Store(shared)
	if !c.clearScheduled.Swap(true) {
		time.AfterFunc(cacheLifetime, c.clear)
	}
	return shared
}

func (c *snapshotCache) clear() {
	c.clearScheduled.Store(false)
	for i := range c.slots {
		c.slots[i].Store(nil)
	}
}
