package server_test

import (
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// After twoThrees a stone of X's at h8 would make two open threes.
const twoThrees = "h6 a1 h7 a3 f8 a5 g8 a7"

func TestRenjuTellsAndRefusesForbiddenCells(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for _, strict := range []bool{false, true} {
			versions := f.newGame(&pb.CreateGameRequest{Rules: &pb.Rules{Variant: pb.Variant_VARIANT_RENJU, Strict: strict}}, twoThrees)
			id := versions[0].GetId()
			f.restart()
			game := must.Do(f.GetStatus(f.x, &pb.GetStatusRequest{GameId: id}))(f).GetGame()
			forbidden := game.GetForbiddenCells()
			if game.GetRules().GetSize() != 15 || len(forbidden) != 1 || !proto.Equal(forbidden[0], &pb.Cell{Row: new(int32(7)), Col: new(int32(7))}) {
				f.Errorf("the game is %v", game)
			}
			if onOsTurn := versions[len(versions)-2]; len(onOsTurn.GetForbiddenCells()) > 0 {
				f.Errorf("O is forbidden something in %v", onOsTurn)
			}
			f.want(failure(f.Move(f.x, move(id, "h8", 9))), "FailedPrecondition FORBIDDEN_MOVE")
			game = must.Do(f.GetStatus(f.x, &pb.GetStatusRequest{GameId: id}))(f).GetGame()
			if lost := game.GetEndReason() == pb.EndReason_END_REASON_ILLEGAL_MOVE; lost != strict || game.GetMoveCount() != 8 {
				f.Errorf("after the move the game is %v", game)
			}
		}
	})
}

func TestALongerLineDoesNotWinAnExactGame(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		rules := &pb.Rules{Size: new(int32(7)), WinLength: new(int32(3)), Variant: pb.Variant_VARIANT_EXACT}
		versions := f.newGame(&pb.CreateGameRequest{Rules: rules}, "a1 c1 a2 c2 a4 e1 a3 c3")
		if game := versions[len(versions)-1]; game.GetStatus() != pb.GameStatus_GAME_STATUS_O_WON {
			f.Errorf("the game is %v", game)
		}
	})
}

func TestRulesThatNoVariantHasAreRefused(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for field, rules := range map[string]*pb.Rules{
			"rules.variant":    {Variant: 256},
			"rules.win_length": {Variant: pb.Variant_VARIANT_RENJU, WinLength: new(int32(4))},
			"rules.size":       {Variant: pb.Variant_VARIANT_RENJU, Size: new(int32(4))},
		} {
			f.want(failure(f.CreateGame(f.x, &pb.CreateGameRequest{Rules: rules})), "InvalidArgument INVALID_FIELD "+field)
		}
	})
}
