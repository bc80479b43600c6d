package cluster

import (
	"math"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

func TestHintIsDecodedOnlyByOtherServers(t *testing.T) {
	head := store.Head{ID: "7mgk-7kxr-qbms-7tj3", Version: 9, Tag: math.MaxInt32}
	move := store.Event{Tag: head.Tag, Kind: 3, At: 1 << 51, Mark: 2, Row: 63, Col: 7, Charged: 1 << 42}
	for _, sent := range []Change{
		{Topic: Matchmaking},
		{Topic: Entrants, Players: [2]string{"ada"}},
		{Topic: Tournaments, Head: head},
		{Topic: Games, Head: head, Players: [2]string{"", "bo"}, Event: &move, PreviousTag: -5},
	} {
		got, fromPeer := decode(sent.encode("SENDER"), "READER")
		must.Equal(t, "the change", got, sent)
		must.Equal(t, "whether another server accepts the hint", fromPeer, true)
		_, fromPeer = decode(sent.encode("SENDER"), "SENDER")
		must.Equal(t, "whether the sender accepts the hint", fromPeer, false)
	}

	move.Detail = `{"joiner": {}}`
	got, _ := decode(Change{Topic: Games, Head: head, Event: &move}.encode("SENDER"), "READER")
	must.Equal(t, "a change whose event has a detail", got, Change{Topic: Games, Head: head})
}

func TestMalformedHintIsIgnored(t *testing.T) {
	for _, hint := range []string{"", "id,2,ada,bo", "id,x,SENDER,g///1", "id,1,SENDER,g///x", "id,1,SENDER,g///1/2"} {
		if change, accepted := decode(hint, "READER"); accepted {
			t.Errorf("decode(%q): got %+v, want the hint to be ignored", hint, change)
		}
	}
}
