package testenv

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// KeepFormat2Fields clears the fields of a tournament that the release with database format 2 did not have, so that
// the tournament can be compared with a reply from that release.
func KeepFormat2Fields(t *pb.Tournament) {
	clearFieldsAfter(t, "create_time")
	for _, standing := range t.GetStandings() {
		clearFieldsAfter(standing, "game_id")
	}
}

func clearFieldsAfter(message proto.Message, last protoreflect.Name) {
	m := message.ProtoReflect()
	lastNumber := m.Descriptor().Fields().ByName(last).Number()
	for field := range m.Range {
		if field.Number() > lastNumber {
			m.Clear(field)
		}
	}
}
