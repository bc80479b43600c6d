package client

import (
	"math"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// Marks, levels, statuses and endings have the same numbers here as on the wire.

var winners = map[pb.GameStatus]engine.Mark{pb.GameStatus_GAME_STATUS_X_WON: engine.X, pb.GameStatus_GAME_STATUS_O_WON: engine.O}

func fromGame(w *pb.Game) Game {
	rules := w.GetRules()
	g := Game{
		ID:           w.GetId(),
		Version:      int(w.GetVersion()),
		Rules:        Rules{int(rules.GetSize()), int(rules.GetWinLength()), rules.GetMoveTimeout().AsDuration()},
		X:            fromPlayer(w.GetX()),
		O:            fromPlayer(w.GetO()),
		Rows:         slices.Clone(w.GetRows()),
		Turn:         engine.Mark(w.GetTurn()),
		MoveCount:    int(w.GetMoveCount()),
		LastMove:     fromPly(w.GetLastMove()),
		Status:       Status(w.GetStatus()),
		Ending:       Ending(w.GetEndReason()),
		Winner:       winners[w.GetStatus()],
		Deadline:     fromTime(w.GetDeadline()),
		Created:      fromTime(w.GetCreateTime()),
		Updated:      fromTime(w.GetUpdateTime()),
		Listed:       w.GetListed(),
		RematchID:    w.GetRematchGameId(),
		PreviousID:   w.GetPreviousGameId(),
		SeatReserved: w.GetSeatReserved(),
		wire:         w,
	}
	for _, c := range w.GetWinningLine() {
		g.WinningLine = append(g.WinningLine, engine.Cell{Row: int(c.GetRow()), Col: int(c.GetCol())})
	}
	return g
}

func fromPlayer(p *pb.Player) Player {
	return Player{ID: p.GetId(), Name: p.GetName(), Computer: bot.Level(p.GetComputer())}
}

func fromPly(p *pb.Ply) engine.Move {
	return engine.Move{Mark: engine.Mark(p.GetMark()), Cell: engine.Cell{Row: int(p.GetRow()), Col: int(p.GetCol())}}
}

func fromTime(t *timestamppb.Timestamp) time.Time {
	if t == nil {
		return time.Time{}
	}
	return t.AsTime()
}

// seated is a reply that gives the caller a seat.
type seated interface {
	GetGame() *pb.Game
	GetMark() pb.Mark
}

func fromSeat(resp seated, err error) (Seat, error) {
	if err != nil {
		return Seat{}, err
	}
	return Seat{Game: fromGame(resp.GetGame()), Mark: engine.Mark(resp.GetMark())}, nil
}

func toRules(r Rules) *pb.Rules {
	w := &pb.Rules{}
	if r.Size != 0 {
		w.Size = new(narrow(r.Size))
	}
	if r.WinLength != 0 {
		w.WinLength = new(narrow(r.WinLength))
	}
	if r.MoveTimeout != 0 {
		w.MoveTimeout = durationpb.New(r.MoveTimeout)
	}
	return w
}

// narrow fits a number to the wire without wrapping it round to a valid one.
func narrow(n int) int32 { return int32(min(max(n, math.MinInt32), math.MaxInt32)) }
