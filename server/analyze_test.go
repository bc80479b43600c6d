package server_test

import (
	"testing"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestAnalyzeFinishedGame(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{}, "b2 a2 a1 c3 b1 c1")[0].GetId()
		f.want(errOf(f.Analyze(f.x, &pb.AnalyzeRequest{GameId: id})), "FailedPrecondition GAME_NOT_FINISHED")
		must.Do(f.Move(f.x, move(id, "b3", 7)))(f)
		f.want(errOf(f.Analyze(f.Context(), &pb.AnalyzeRequest{GameId: id})), invalidToken)
		for _, count := range []int32{-1, 8} {
			f.want(errOf(f.Analyze(f.x, &pb.AnalyzeRequest{GameId: id, MoveCount: &count})), invalidField+"move_count")
		}
		stranger := f.signUp("stranger")
		a := must.Do(f.Analyze(stranger, &pb.AnalyzeRequest{GameId: id, MoveCount: new(int32(1))}))(f)
		isDraw := a.GetProved() == pb.GameStatus_GAME_STATUS_DRAW && a.GetXShare() == 0.5
		isCorner := a.GetBestMove().GetRow()%2+a.GetBestMove().GetCol()%2 == 0
		if !isDraw || !isCorner || a.GetLine()[0].GetMark() != pb.Mark_MARK_O {
			f.Errorf("after the first move: got %v, want a proved draw in which O takes a corner", a)
		}
		a = must.Do(f.Analyze(stranger, &pb.AnalyzeRequest{GameId: id}))(f)
		if a.GetProved() != pb.GameStatus_GAME_STATUS_X_WON || a.GetBestMove() != nil {
			f.Errorf("after the last move: got %v, want a win for X and no best move", a)
		}
	})
}

func TestAnalyzeUnfinishedGameWithoutHumanOpponent(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for _, req := range []*pb.CreateGameRequest{
			{Opponent: &pb.CreateGameRequest_Computer{Computer: pb.ComputerLevel_COMPUTER_LEVEL_EXPERT}},
			{Opponent: &pb.CreateGameRequest_BothSides{BothSides: true}},
		} {
			analyze := &pb.AnalyzeRequest{GameId: f.createGame(f.x, req).GetId()}
			f.want(errOf(f.Analyze(f.o, analyze)), "FailedPrecondition GAME_NOT_FINISHED")
			if a := must.Do(f.Analyze(f.x, analyze))(f); a.GetBestMove() == nil {
				f.Errorf("got analysis %v, want a best move", a)
			}
		}
	})
}
