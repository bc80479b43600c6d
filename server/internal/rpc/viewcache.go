package rpc

import (
	"runtime"
	"sync"
	"weak"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/tournaments"
)

// A viewCache holds the message for each view, for as long as the view is in memory.
type viewCache struct{ messages sync.Map }

type viewKey struct {
	view         weak.Pointer[tournaments.View]
	forOrganizer bool
}

type viewMessage struct {
	tournament *pb.Tournament
	event      *SharedMessage
}

// get returns a view as a reader, who may be nil, is to see it. Nobody may change it.
func (c *viewCache) get(view *tournaments.View, reader *match.Player) *viewMessage {
	key := viewKey{weak.Make(view), reader != nil && reader.ID == view.Table.Summary.Setup.Organizer.ID}
	kept, found := c.messages.LoadOrStore(key, &cachedView{})
	if !found {
		runtime.AddCleanup(view, c.messages.Delete, any(key))
	}
	cached := kept.(*cachedView)
	cached.once.Do(func() {
		t := toTournament(view, key.forOrganizer)
		event := &pb.WatchTournamentResponse{Event: &pb.WatchTournamentResponse_Tournament{Tournament: t}}
		cached.message = viewMessage{t, share(event)}
	})
	return &cached.message
}

// A cachedView lets watchers that wake together wait for one of them to build the message.
type cachedView struct {
	once    sync.Once
	message viewMessage
}
