package client_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// wantNames checks that every value of a protobuf enum, except the unspecified one, prints as a name.
func wantNames[T ~int](t *testing.T, protoNames map[int32]string) {
	for number, name := range protoNames {
		if got := fmt.Sprint(T(number)); number != 0 && strings.ContainsAny(got, "0123456789") {
			t.Errorf("%s: got %q, want a name", name, got)
		}
	}
}

func TestEnumsPrintAsNames(t *testing.T) {
	wantNames[client.Status](t, pb.GameStatus_name)
	wantNames[client.Ending](t, pb.EndReason_name)
	wantNames[client.Filter](t, pb.ListGamesRequest_Filter_name)
	wantNames[client.TournamentFormat](t, pb.TournamentFormat_name)
	wantNames[client.TournamentStatus](t, pb.TournamentStatus_name)
	wantNames[client.EarlyFinish](t, pb.EarlyFinish_name)
	wantNames[client.PairingKind](t, pb.PairingKind_name)
	got := fmt.Sprintln(client.StatusOWon, "by", client.ByTimeout, client.Ending(99))
	must.Equal(t, "the text", got, "O won by timeout Ending(99)\n")
	got = fmt.Sprintln(client.SPRTUndecided, client.SPRTAcceptedH0, client.SPRTAcceptedH1)
	must.Equal(t, "the decisions", got, "undecided H0 accepted H1 accepted\n")
}
