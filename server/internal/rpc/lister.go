package rpc

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/core"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// longGameCacheSize limits a lister's memory to about 6 MiB.
const longGameCacheSize = 1024

// A lister reads games for list replies. A semaphore limits its reads, so that lists do not use up the store's
// connections. The lister releases the semaphore after each game, so that a short list does not wait for long lists to
// finish.
//
// A long game is costly to replay, and its log is far larger than its last snapshot. Long games therefore have a
// separate semaphore, and their snapshots are cached.
type lister struct {
	core              *core.Core
	shortSem, longSem *semaphore.Weighted
	longGames         *lru.Cache[listedVersion, *pb.Game]
}

// A listedVersion is the cache key for a game's snapshot. It holds everything that the snapshot depends on.
type listedVersion struct {
	head         store.Head
	namesVersion int64
}

func newLister(c *core.Core) *lister {
	longGames, _ := lru.New[listedVersion, *pb.Game](longGameCacheSize) // New fails only if the size is below 1.
	return &lister{
		core: c, longGames: longGames,
		shortSem: semaphore.NewWeighted(2), longSem: semaphore.NewWeighted(1),
	}
}

// get returns the game that head identifies, at head's version or a later one. The result is shared, so the caller must
// not modify it.
func (l *lister) get(ctx context.Context, head store.Head) (*pb.Game, error) {
	key := listedVersion{head, l.core.DB.NamesVersion()}
	if cached, ok := l.longGames.Get(key); ok {
		return cached, nil
	}
	long := head.Version >= games.LongGame
	sem := l.shortSem
	if long {
		sem = l.longSem
	}
	if err := sem.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer sem.Release(1)
	if cached, ok := l.longGames.Get(key); ok { // Another list might have cached the game while this one waited.
		return cached, nil
	}
	game, err := l.core.Referee.Get(ctx, head.ID)
	if err != nil {
		return nil, err
	}
	message := toGame(game)
	// The moves of an opening are not separate events, so a game with a short log can still have many moves.
	if (long || game.MoveCount >= games.LongGame) && game.Version == head.Version {
		l.longGames.Add(key, message)
	}
	return message, nil
}
