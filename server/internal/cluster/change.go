package cluster

import (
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

// A hint is the origin, the topic, an id, two players, and then numbers, all separated by commas. The numbers
// are the head's version and tag, and then the previous tag and the fields of any event.
const (
	textFields   = 5
	headNumbers  = 2
	eventNumbers = headNumbers + 7
)

func (c Change) encode(origin string) string {
	numbers := append(make([]int64, 0, eventNumbers), int64(c.Head.Version), int64(c.Head.Tag))
	if e := c.Event; e != nil && e.Detail == "" {
		numbers = append(numbers,
			int64(c.PreviousTag), int64(e.Kind), e.At, int64(e.Mark), int64(e.Row), int64(e.Col), e.Charged)
	}
	hint := append(make([]byte, 0, 160), origin...)
	for _, text := range []string{string(c.Topic), string(c.Head.ID), c.Players[0], c.Players[1]} {
		hint = append(append(hint, ','), text...)
	}
	for _, n := range numbers {
		hint = strconv.AppendInt(append(hint, ','), n, 10)
	}
	return string(hint)
}

// decode returns the change in a hint, unless that is malformed or comes from an origin.
func decode(hint, ownOrigin string) (c Change, fromPeer bool) {
	if strings.HasPrefix(hint, ownOrigin) {
		return c, false
	}
	fields := strings.Split(hint, ",")
	if len(fields) != textFields+headNumbers && len(fields) != textFields+eventNumbers {
		return c, false
	}
	var n [eventNumbers]int64
	for i, field := range fields[textFields:] {
		var err error
		if n[i], err = strconv.ParseInt(field, 10, 64); err != nil {
			return c, false
		}
	}
	c = Change{
		Topic:   Topic(fields[1]),
		Head:    store.Head{ID: match.ID(fields[2]), Version: int(n[0]), Tag: int32(n[1])},
		Players: [2]string{fields[3], fields[4]},
	}
	if len(fields) == textFields+eventNumbers {
		c.PreviousTag = int32(n[2])
		c.Event = &store.Event{
			Tag: c.Head.Tag, Kind: int(n[3]), At: n[4], Mark: int(n[5]), Row: int(n[6]), Col: int(n[7]), Charged: n[8],
		}
	}
	return c, true
}
