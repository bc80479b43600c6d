package server_test

import (
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// twoThrees is a sequence of moves after which an X stone at h8 would make two open threes.
const twoThrees = "h6 a1 h7 a3 f8 a5 g8 a7"

func TestRenjuReportsAndRejectsForbiddenCells(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for _, strict := range []bool{false, true} {
			rules := &pb.Rules{Variant: pb.Variant_VARIANT_RENJU, Strict: strict}
			versions := f.newGame(&pb.CreateGameRequest{Rules: rules}, twoThrees)
			id := versions[0].GetId()
			f.restart()
			game := f.getGame(f.x, id)
			forbidden := game.GetForbiddenCells()
			if game.GetRules().GetSize() != 15 || len(forbidden) != 1 || !proto.Equal(forbidden[0], cell(7, 7)) {
				f.Errorf("got %v, want a 15x15 board on which only h8 is forbidden", game)
			}
			if onOsTurn := versions[len(versions)-2]; len(onOsTurn.GetForbiddenCells()) > 0 {
				f.Errorf("on O's turn: got %v, want no forbidden cells", onOsTurn)
			}
			f.want(errOf(f.Move(f.x, move(id, "h8", 9))), "FailedPrecondition FORBIDDEN_MOVE")
			game = f.getGame(f.x, id)
			lost := game.GetEndReason() == pb.EndReason_END_REASON_ILLEGAL_MOVE
			if lost != strict || game.GetMoveCount() != 8 {
				f.Errorf("after the forbidden move: got %v, want 8 moves, and a loss only in a strict game", game)
			}
		}
	})
}

func TestOverlineDoesNotWinExactVariant(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		rules := &pb.Rules{Size: new(int32(7)), WinLength: new(int32(3)), Variant: pb.Variant_VARIANT_EXACT}
		versions := f.newGame(&pb.CreateGameRequest{Rules: rules}, "a1 c1 a2 c2 a4 e1 a3 c3")
		if game := versions[len(versions)-1]; game.GetStatus() != pb.GameStatus_GAME_STATUS_O_WON {
			f.Errorf("got %v, want a win for O", game)
		}
	})
}

func TestInvalidVariantRulesAreRejected(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for field, rules := range map[string]*pb.Rules{
			"rules.variant":    {Variant: 256},
			"rules.win_length": {Variant: pb.Variant_VARIANT_RENJU, WinLength: new(int32(4))},
			"rules.size":       {Variant: pb.Variant_VARIANT_RENJU, Size: new(int32(4))},
		} {
			f.want(errOf(f.CreateGame(f.x, &pb.CreateGameRequest{Rules: rules})), invalidField+field)
		}
	})
}
