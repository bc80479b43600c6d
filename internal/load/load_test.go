package load

import (
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

func TestDrawnGameEndsInDrawForEverySize(t *testing.T) {
	for size := 3; size <= 64; size++ {
		g, _ := engine.New(engine.Rules{Size: size})
		for _, cell := range drawnGame(size) {
			if err := g.Play(g.Turn(), cell); err != nil {
				t.Fatalf("size %d: %v", size, err)
			}
		}
		if g.Status() != engine.Draw {
			t.Errorf("size %d: got status %v, want a draw", size, g.Status())
		}
	}
}

func TestCheckRejectsWrongSnapshot(t *testing.T) {
	p := &pair{gameID: "id", script: []engine.Cell{{}, {Col: 1}}}
	for i, corrupt := range []func(*pb.Game){
		func(*pb.Game) {},
		func(g *pb.Game) { g.Id = "other" },
		func(g *pb.Game) { g.Version++ },
		func(g *pb.Game) { g.MoveCount = nil },
		func(g *pb.Game) { g.Rows = []string{"O."} },
		func(g *pb.Game) { g.Rows = nil },
		func(g *pb.Game) { g.Status = pb.GameStatus_GAME_STATUS_DRAW },
	} {
		g := &pb.Game{
			Id: "id", Version: 3, MoveCount: new(int32(1)), Rows: []string{"X."},
			Status: pb.GameStatus_GAME_STATUS_IN_PROGRESS,
		}
		corrupt(g)
		wantErr := i > 0
		if err := p.check(g, 1); (err != nil) != wantErr {
			t.Errorf("check(%v): got %v, want an error: %t", g, err, wantErr)
		}
	}
}
