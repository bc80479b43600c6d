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
	Games       Topic = "g" // A game's log has reached a Head, which is news for some Players.
	Tournaments Topic = "t" // A tournament's log has reached a Head.
	Entrants    Topic = "e" // A player has become, or ceased to be, an active entrant.
	Names       Topic = "n" // Names may have been erased.
	Matchmaking Topic = "m" // The queue of seekers has changed.
	Presence    Topic = "p" // A server's directory of its callers has changed.
)

// A Change says that something has been stored.
type Change struct {
	Topic Topic
	Head  store.Head
	// Players are ids, or empty.
	Players [2]string
	// Event, unless nil, is the event at Head, and PreviousTag is that of the one before. It spares other
	// servers a read. One that has a Detail is not sent to them.
	Event       *store.Event
	PreviousTag int32
	// Game is the game at Head, if this server has stored it.
	Game *match.Snapshot
}

// A hint is a change as the store carries it: ID,VERSION,ORIGIN,REST. The rest is separated by slashes. It
// has the topic, two players and the head's tag, and then the previous tag and the fields of any event.
//
// During an upgrade, a server of format 2 reads the first two of four fields. It then finds that it can no
// longer read the game, and sends its watchers to another server.
const (
	textFields   = 3
	eventNumbers = 8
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

// decode returns the change in a hint, unless the hint is malformed or comes from this server.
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
