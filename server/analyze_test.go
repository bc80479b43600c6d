package server_test

import (
	"testing"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestAGameIsAnalysedOnceItIsOver(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{}, "b2 a2 a1 c3 b1 c1")[0].GetId()
		f.want(failure(f.Analyze(f.x, &pb.AnalyzeRequest{GameId: id})), "FailedPrecondition GAME_NOT_FINISHED")
		must.Do(f.Move(f.x, move(id, "b3", 7)))(f)
		f.want(failure(f.Analyze(f.Context(), &pb.AnalyzeRequest{GameId: id})), "Unauthenticated INVALID_TOKEN")
		for _, count := range []int32{-1, 8} {
			f.want(failure(f.Analyze(f.x, &pb.AnalyzeRequest{GameId: id, MoveCount: &count})), "InvalidArgument INVALID_FIELD move_count")
		}
		stranger := f.signUp("stranger")
		if a := must.Do(f.Analyze(stranger, &pb.AnalyzeRequest{GameId: id, MoveCount: new(int32(1))}))(f); a.GetProved() != pb.GameStatus_GAME_STATUS_DRAW ||
			a.GetXShare() != 0.5 || a.GetBestMove().GetRow()%2+a.GetBestMove().GetCol()%2 != 0 || a.GetLine()[0].GetMark() != pb.Mark_MARK_O {
			f.Errorf("after the first move, which only a corner answers: %v", a)
		}
		if a := must.Do(f.Analyze(stranger, &pb.AnalyzeRequest{GameId: id}))(f); a.GetProved() != pb.GameStatus_GAME_STATUS_X_WON || a.GetBestMove() != nil {
			f.Errorf("at the end: %v", a)
		}
	})
}

func TestOnlyOneWhoHarmsNobodyGetsAdviceDuringAGame(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for _, req := range []*pb.CreateGameRequest{
			{Opponent: &pb.CreateGameRequest_Computer{Computer: pb.ComputerLevel_COMPUTER_LEVEL_EXPERT}},
			{Opponent: &pb.CreateGameRequest_BothSides{BothSides: true}},
		} {
			asked := &pb.AnalyzeRequest{GameId: must.Do(f.CreateGame(f.x, req))(f).GetGame().GetId()}
			f.want(failure(f.Analyze(f.o, asked)), "FailedPrecondition GAME_NOT_FINISHED")
			if a := must.Do(f.Analyze(f.x, asked))(f); a.GetBestMove() == nil {
				f.Errorf("the advice is %v", a)
			}
		}
	})
}
