//go:build linux

package e2e

import (
	"context"
	"hash/crc32"
	"math/rand/v2"
	"strings"
	"time"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// playBots plays a few games at once between two stateless bots that use only the Play RPC. The bots move only when
// the server sends them a turn, so the test fails with a timeout if the server omits one.
func (t *group) playBots(*rand.Rand) {
	games := map[string]*history{}
	for range 3 {
		h := t.create(&pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(boardSize))}})
		t.do(h, input{"join", 1, 0, 0})
		games[h.id] = h
	}
	inParallel(t.T, 2, func(who int) {
		for unanswered(t.playUntilIdle(t.players[who].ctx, who, games)) {
			time.Sleep(20 * time.Millisecond)
		}
	})
	for _, h := range games {
		if game := t.do(h, input{method: "status"}); game.GetStatus() == pb.GameStatus_GAME_STATUS_IN_PROGRESS {
			t.Errorf("the bots got Idle during a game: %v", game)
		}
	}
}

// answerTo returns a bot's answer. It depends only on the turn, so sending it a second time is an idempotent retry.
func answerTo(turn *pb.Turn) *pb.PlayRequest {
	game := turn.GetGame()
	if inOpening(game) {
		seed := uint64(crc32.ChecksumIEEE([]byte(game.GetId())))
		step := randomStep(game, rand.New(rand.NewPCG(seed, uint64(game.GetVersion()))))
		return &pb.PlayRequest{Action: &pb.PlayRequest_Opening{Opening: step}}
	}
	cell := int32(strings.IndexByte(strings.Join(game.GetRows(), ""), '.'))
	return &pb.PlayRequest{Action: &pb.PlayRequest_Move{Move: &pb.MoveRequest{
		GameId: game.GetId(), MoveNumber: turn.GetMoveNumber(), Row: new(cell / boardSize), Col: new(cell % boardSize),
	}}}
}

// playUntilIdle plays on one Play stream. If games is not nil, it records the snapshots that it receives there.
func (t *group) playUntilIdle(ctx context.Context, who int, games map[string]*history) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	lastVersion := map[string]int32{}
	stream, err := t.anyServer().Play(ctx)
	for err == nil {
		var resp *pb.PlayResponse
		resp, err = stream.Recv()
		switch event := resp.GetEvent().(type) {
		case *pb.PlayResponse_Turn:
			game := event.Turn.GetGame()
			mover := playerAt(game, game.GetTurn())
			if game.GetVersion() <= lastVersion[game.GetId()] || mover != t.players[who].id {
				t.Errorf("player %d got a stale or wrong turn after version %d: %v",
					who, lastVersion[game.GetId()], game)
			}
			lastVersion[game.GetId()] = game.GetVersion()
			if games != nil {
				games[game.GetId()].record(attempt{game: game})
			}
			t.answers.Add(1)
			time.Sleep(5 * time.Millisecond)
			_ = stream.Send(answerTo(event.Turn)) // Recv returns any error.
		case *pb.PlayResponse_Outcome:
			if h := games[event.Outcome.GetGame().GetId()]; h != nil {
				h.record(attempt{game: event.Outcome.GetGame()})
			}
		case *pb.PlayResponse_Refusal:
			t.Errorf("a bot's move was rejected: %v", event.Refusal)
		case *pb.PlayResponse_Idle:
			return nil
		}
	}
	if !unanswered(err) && ctx.Err() == nil {
		t.Errorf("a Play stream ended unexpectedly: %v", err)
	}
	return err
}
