package rpc

import (
	"runtime"
	"sync"
	"weak"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/tournaments"
)

// A viewMessageCache holds the message for each view, for as long as the view is in memory.
type viewMessageCache struct{ messages sync.Map }

type viewKey struct {
	view         weak.Pointer[tournaments.View]
	forOrganizer bool
}

type viewMessage struct {
	// build lets watchers that wake together wait for one of them to build the rest.
	build      sync.Once
	tournament *pb.Tournament
	event      *SharedMessage
}

// get returns a view as a reader, who may be nil, is to see it. Nobody may change it.
func (c *viewMessageCache) get(view *tournaments.View, reader *match.Player) *viewMessage {
	key := viewKey{weak.Make(view), reader != nil && reader.ID == view.Table.Summary.Setup.Organizer.ID}
	kept, found := c.messages.LoadOrStore(key, &viewMessage{})
	if !found {
		runtime.AddCleanup(view, c.messages.Delete, any(key))
	}
	message := kept.(*viewMessage)
	message.build.Do(func() {
		message.tournament = toTournament(view, key.forOrganizer)
		event := &pb.WatchTournamentResponse_Tournament{Tournament: message.tournament}
		message.event = share(&pb.WatchTournamentResponse{Event: event})
	})
	return message
}
