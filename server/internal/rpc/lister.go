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

// longGamesKept bounds a lister's memory at about 6 MiB.
const longGamesKept = 1024

// A lister reads games for lists. Lists are queued one game at a time, so that they
// leave the store's connections to others, and a short list is not held up by long ones.
//
// A long game is costly to replay, and far larger than its last snapshot. So it has
// a queue of its own, and its snapshot is kept.
type lister struct {
	core                  *core.Core
	shortTurns, longTurns *semaphore.Weighted
	longGames             *lru.Cache[listedVersion, *pb.Game]
}

// A listedVersion is all that a game's snapshot depends on.
type listedVersion struct {
	head         store.Head
	namesVersion int64
}

func newLister(c *core.Core) *lister {
	longGames, _ := lru.New[listedVersion, *pb.Game](longGamesKept) // New fails only on a size below 1.
	return &lister{
		core: c, longGames: longGames,
		shortTurns: semaphore.NewWeighted(2), longTurns: semaphore.NewWeighted(1),
	}
}

// get returns a game whose log ended at a head, as it was then or is now. Nobody may change it.
func (l *lister) get(ctx context.Context, head store.Head) (*pb.Game, error) {
	key := listedVersion{head, l.core.DB.NamesVersion()}
	if kept, ok := l.longGames.Get(key); ok {
		return kept, nil
	}
	long := head.Version >= games.LongGame
	turns := l.shortTurns
	if long {
		turns = l.longTurns
	}
	if err := turns.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer turns.Release(1)
	if kept, ok := l.longGames.Get(key); ok { // The list before may have wanted it too.
		return kept, nil
	}
	game, err := l.core.Referee.Get(ctx, head.ID)
	if err != nil {
		return nil, err
	}
	message := toGame(game)
	if (long || game.MoveCount >= games.LongGame) && game.Version == head.Version { // An opening may make it long.
		l.longGames.Add(key, message)
	}
	return message, nil
}
