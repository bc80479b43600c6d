package client

import (
	"context"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

var provedStatuses = map[pb.GameStatus]engine.Status{
	pb.GameStatus_GAME_STATUS_X_WON: engine.XWon,
	pb.GameStatus_GAME_STATUS_O_WON: engine.OWon,
	pb.GameStatus_GAME_STATUS_DRAW:  engine.Draw,
}

// Analyze returns the server's analysis of the position after the first moveCount moves of a game. Until the game
// is over, it fails with [ErrGameNotFinished] unless the caller plays both sides, or plays against the computer
// outside a tournament.
func (c *Client) Analyze(ctx context.Context, id string, moveCount int) (bot.Analysis, error) {
	resp, err := call(ctx, c, c.rpc.Analyze, &pb.AnalyzeRequest{GameId: id, MoveCount: new(narrow(moveCount))})
	a := bot.Analysis{Proved: provedStatuses[resp.GetProved()], XShare: resp.GetXShare()}
	for _, ply := range resp.GetLine() {
		a.Line = append(a.Line, fromPly(ply))
	}
	return a, err
}
