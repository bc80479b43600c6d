package server_test

import (
	"testing"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

func (f *fixture) analyzeRequest(text string) *pb.AnalyzeRequest {
	return fromText(f, &pb.AnalyzeRequest{}, text)
}

func TestAnalyzeGivenPosition(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	const twoEach = "moves: [{row: 0 col: 0}, {row: 1 col: 0}, {row: 0 col: 1}, {row: 1 col: 1}]"
	req := f.analyzeRequest("position {" + twoEach + "}")
	a := must.Do(f.Analyze(f.x, req))(t)
	if a.GetProved() != pb.GameStatus_GAME_STATUS_X_WON || a.GetBestMove().GetCol() != 2 || len(a.GetLine()) != 1 {
		t.Errorf("got %v, want an immediate win for X at a3", a)
	}
	// A record from another program can have a clock that this server would reject.
	won := "position {rules {clock {initial {nanos: 5}}} " + twoEach + " moves {row: 0 col: 2}}"
	a = must.Do(f.Analyze(f.x, f.analyzeRequest(won)))(t)
	if a.GetProved() != pb.GameStatus_GAME_STATUS_X_WON || a.GetBestMove() != nil {
		t.Errorf("after the last move: got %v, want a win for X and no best move", a)
	}

	f.want(errOf(f.Analyze(f.Context(), req)), invalidToken)
	for text, field := range map[string]string{
		``:                                     "game_id",
		`position {} game_id: "a"`:             "position",
		`position {} move_count: 0`:            "position",
		`position {rules {size: 65}}`:          "position.rules.size",
		`position {moves {row: 1}}`:            "position.moves",
		`position {moves {row: 3 col: 0}}`:     "position.moves",
		"position {" + twoEach + twoEach + "}": "position.moves",
		`position {rules {size: 1} moves: [{row: 0 col: 0}, {row: 0 col: 0}]}`: "position.moves",
	} {
		f.want(errOf(f.Analyze(f.x, f.analyzeRequest(text))), invalidField+field)
	}

	f.config.NoComputer = true
	f.restart()
	f.want(errOf(f.Analyze(f.x, req)), "FailedPrecondition COMPUTER_DISABLED")
}
