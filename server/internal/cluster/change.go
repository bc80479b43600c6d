package cluster

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// A Topic is a kind of change.
type Topic string

// These are the topics.
const (
	Games       Topic = "g" // A game's log has reached Head. The change concerns Players.
	Tournaments Topic = "t" // A tournament's log has reached Head.
	Entrants    Topic = "e" // A player has become an active entrant of Head.ID, or has stopped being one.
	Names       Topic = "n" // Names might have been erased.
	Matchmaking Topic = "m" // The matchmaking queue has changed.
	Presence    Topic = "p" // A server's Directory of connected clients has changed.
)

// A Change describes a committed write.
type Change struct {
	Topic Topic
	Head  store.Head
	// Players holds the IDs of the affected players. Unused elements are empty.
	Players [2]string
	// Event, if not nil, is the event at Head, and PreviousTag is the tag of the event before it. They save other
	// servers a read. An event that has a Detail is not sent to other servers.
	Event       *store.Event
	PreviousTag int32
	// Game is the game's snapshot at Head. It is set only if this server committed the change.
	Game *match.Snapshot
}

// A hint is a Change encoded for the store's notifications, in the form ID,VERSION,ORIGIN,REST. REST is a list of
// fields separated by slashes: the topic, two players and the head's tag. If there is an event, the previous tag
// and the event's fields follow.
//
// This form is compatible with a format 2 server during a rolling upgrade. Such a server expects four comma-separated
// fields and reads the first two. It then fails to read the game, and sends the game's watchers to another server.
const (
	textFields   = 3 // The number of fields in REST before the head's tag.
	eventNumbers = 8 // The number of remaining fields if there is an event.
)

func (c Change) encode(origin string) string {
	numbers := append(make([]int64, 0, eventNumbers), int64(c.Head.Tag))
	if e := c.Event; e != nil && e.Detail == "" {
		numbers = append(numbers,
			int64(c.PreviousTag), int64(e.Kind), e.At, int64(e.Mark), int64(e.Row), int64(e.Col), e.Charged)
	}
	hint := fmt.Appendf(make([]byte, 0, 160), "%s,%d,%s,%s/%s/%s",
		c.Head.ID, c.Head.Version, origin, c.Topic, c.Players[0], c.Players[1])
	for _, n := range numbers {
		hint = strconv.AppendInt(append(hint, '/'), n, 10)
	}
	return string(hint)
}

// decode parses a hint. It returns false if the hint is malformed or comes from this server.
func decode(hint, ownOrigin string) (c Change, fromPeer bool) {
	parts := strings.Split(hint, ",")
	if len(parts) != 4 || parts[2] == ownOrigin {
		return c, false
	}
	version, err := strconv.Atoi(parts[1])
	fields := strings.Split(parts[3], "/")
	if err != nil || len(fields) != textFields+1 && len(fields) != textFields+eventNumbers {
		return c, false
	}
	var n [eventNumbers]int64
	for i, field := range fields[textFields:] {
		if n[i], err = strconv.ParseInt(field, 10, 64); err != nil {
			return c, false
		}
	}
	c = Change{
		Topic:   Topic(fields[0]),
		Head:    store.Head{ID: match.ID(parts[0]), Version: version, Tag: int32(n[0])},
		Players: [2]string{fields[1], fields[2]},
	}
	if len(fields) == textFields+eventNumbers {
		c.PreviousTag = int32(n[1])
		c.Event = &store.Event{
			Tag: c.Head.Tag, Kind: int(n[2]), At: n[3], Mark: int(n[4]), Row: int(n[5]), Col: int(n[6]), Charged: n[7],
		}
	}
	return c, true
}
