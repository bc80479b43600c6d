package rpc

import (
	"runtime"
	"sync"
	"weak"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/tournaments"
)

// A viewMessageCache caches the protobuf messages for each tournament view, until the view is garbage collected.
type viewMessageCache struct{ messages sync.Map }

type viewKey struct {
	view         weak.Pointer[tournaments.View]
	forOrganizer bool
}

type viewMessage struct {
	// build ensures that when many watchers wake together, only one of them builds the fields below.
	build      sync.Once
	tournament *pb.Tournament
	event      *SharedMessage
}

// get returns the message for a view as reader is allowed to see it. reader is nil for an anonymous caller. The result
// is shared, so the caller must not modify it.
func (c *viewMessageCache) get(view *tournaments.View, reader *match.Player) *viewMessage {
	key := viewKey{weak.Make(view), reader != nil && reader.ID == view.Table.Summary.Setup.Organizer.ID}
	cached, found := c.messages.LoadOrStore(key, &viewMessage{})
	if !found {
		runtime.AddCleanup(view, c.messages.Delete, any(key))
	}
	message := cached.(*viewMessage)
	message.build.Do(func() {
		message.tournament = toTournament(view, key.forOrganizer)
		event := &pb.WatchTournamentResponse_Tournament{Tournament: message.tournament}
		message.event = share(&pb.WatchTournamentResponse{Event: event})
	})
	return message
}
