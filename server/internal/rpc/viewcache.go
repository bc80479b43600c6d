package rpc

import (
	"runtime"
	"sync"
	"weak"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/director"
)

// A viewCache holds the message for each view, for as long as the view is in memory.
type viewCache struct{ messages sync.Map }

type viewKey struct {
	view         weak.Pointer[director.View]
	forOrganizer bool
}

type viewMessage struct {
	tournament *pb.Tournament
	event      *sharedMessage
}

// get returns a view as a reader, who may be nil, is to see it. Nobody may change it.
func (c *viewCache) get(view *director.View, reader *match.Player) *viewMessage {
	key := viewKey{weak.Make(view), reader != nil && reader.ID == view.Table.Summary.Setup.Organizer.ID}
	if kept, ok := c.messages.Load(key); ok {
		return kept.(*viewMessage)
	}
	t := toTournament(view, key.forOrganizer)
	message := &viewMessage{t, share(&pb.WatchTournamentResponse{Event: &pb.WatchTournamentResponse_Tournament{Tournament: t}})}
	kept, raced := c.messages.LoadOrStore(key, message)
	if !raced {
		runtime.AddCleanup(view, c.messages.Delete, any(key))
	}
	return kept.(*viewMessage)
}
