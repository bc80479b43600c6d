package rpc

import (
	"testing"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// The codec takes either reply's bytes for the other's.
func TestMoveAndWatchRepliesAreOnlyTheSameGame(t *testing.T) {
	move, watch := (&pb.MoveResponse{}).ProtoReflect().Descriptor().Fields(), (&pb.WatchResponse{}).ProtoReflect().Descriptor()
	event := watch.Oneofs().ByName("event").Fields()
	if move.Len() != 1 || event.Len() != watch.Fields().Len() || move.Get(0).Number() != event.ByName("game").Number() {
		t.Error("one of them has gained a field")
	}
}
