package cluster

import (
	"math"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

func TestAHintCarriesAChangeToOtherServersOnly(t *testing.T) {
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
		must.Equal(t, "whether another server takes it", fromPeer, true)
		_, fromPeer = decode(sent.encode("SENDER"), "SENDER")
		must.Equal(t, "whether its own server takes it", fromPeer, false)
	}

	move.Detail = `{"joiner": {}}`
	got, _ := decode(Change{Topic: Games, Head: head, Event: &move}.encode("SENDER"), "READER")
	must.Equal(t, "a change whose event has a detail", got, Change{Topic: Games, Head: head})
}

func TestAMalformedHintIsIgnored(t *testing.T) {
	for _, hint := range []string{"", "id,2,ada,bo", "id,x,SENDER,g///1", "id,1,SENDER,g///x", "id,1,SENDER,g///1/2"} {
		if change, taken := decode(hint, "READER"); taken {
			t.Errorf("%q became %+v", hint, change)
		}
	}
}
