//go:build linux

package e2e

import (
	"context"
	"math/rand/v2"
	"strings"
	"time"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// bots is a few games at once between two players who keep no state, and use only Play.
// Nothing prompts them but the server, so a turn that it fails to send stops the test.
func (t *group) bots(*rand.Rand) {
	games := map[string]*history{}
	for range 3 {
		h := t.create(&pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(boardSize))}})
		t.do(h, input{"join", 1, 0, 0})
		games[h.id] = h
	}
	inParallel(t.T, 2, func(who int) {
		for unanswered(t.playUntilIdle(who, games)) {
			time.Sleep(20 * time.Millisecond)
		}
	})
	for _, h := range games {
		if game := t.do(h, input{method: "status"}); game.GetStatus() == pb.GameStatus_GAME_STATUS_IN_PROGRESS {
			t.Errorf("the bots were told that they are idle in the middle of %v", game)
		}
	}
}

// playUntilIdle plays on one stream. Unless games is nil, it records what it sees of them.
func (t *group) playUntilIdle(who int, games map[string]*history) error {
	ctx, cancel := context.WithCancel(t.players[who].ctx)
	defer cancel()
	told := map[string]int32{}
	stream, err := t.anyServer().Play(ctx)
	for err == nil {
		var resp *pb.PlayResponse
		resp, err = stream.Recv()
		switch event := resp.GetEvent().(type) {
		case *pb.PlayResponse_Turn:
			game := event.Turn.GetGame()
			mover := map[pb.Mark]*pb.Player{pb.Mark_MARK_X: game.GetX(), pb.Mark_MARK_O: game.GetO()}[game.GetTurn()]
			if game.GetVersion() <= told[game.GetId()] || mover.GetId() != t.players[who].id {
				t.Errorf("after version %d, player %d was sent the turn %v", told[game.GetId()], who, game)
			}
			told[game.GetId()] = game.GetVersion()
			if games != nil {
				games[game.GetId()].record(attempt{game: game})
			}
			t.answers.Add(1)
			time.Sleep(5 * time.Millisecond)
			// The choice follows from the position, so a move that is sent again is a repeat.
			cell := int32(strings.IndexByte(strings.Join(game.GetRows(), ""), '.'))
			move := &pb.MoveRequest{GameId: game.GetId(), Row: new(cell / boardSize), Col: new(cell % boardSize), MoveNumber: event.Turn.GetMoveNumber()}
			_ = stream.Send(&pb.PlayRequest{Action: &pb.PlayRequest_Move{Move: move}}) // Recv tells why this fails.
		case *pb.PlayResponse_Outcome:
			if h := games[event.Outcome.GetGame().GetId()]; h != nil {
				h.record(attempt{game: event.Outcome.GetGame()})
			}
		case *pb.PlayResponse_Refusal:
			t.Errorf("a bot's move was refused: %v", event.Refusal)
		case *pb.PlayResponse_Idle:
			return nil
		}
	}
	if !unanswered(err) && t.Context().Err() == nil {
		t.Errorf("a Play stream ended: %v", err)
	}
	return err
}
