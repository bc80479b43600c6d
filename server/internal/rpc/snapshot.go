package rpc

import (
	"bytes"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
)

var (
	marks = [...]pb.Mark{engine.X: pb.Mark_MARK_X, engine.O: pb.Mark_MARK_O}

	endReasons = [...]pb.EndReason{
		match.Line:        pb.EndReason_END_REASON_LINE,
		match.BoardFull:   pb.EndReason_END_REASON_BOARD_FULL,
		match.Resignation: pb.EndReason_END_REASON_RESIGNATION,
		match.Timeout:     pb.EndReason_END_REASON_TIMEOUT,
	}
)

func toGame(s *match.Snapshot) *pb.Game {
	g := &pb.Game{
		Id:      string(s.ID),
		Version: int32(s.Version),
		Rules: &pb.Rules{
			Size:        new(int32(s.Rules.Size)),
			WinLength:   new(int32(s.Rules.WinLength)),
			MoveTimeout: durationpb.New(s.Rules.MoveTimeout),
		},
		Rows:          toRows(s),
		Status:        toStatus(s),
		Turn:          toMark(s.Turn()),
		MoveCount:     new(int32(s.MoveCount)),
		EndReason:     endReasons[s.Ending],
		X:             toPlayer(s.X),
		O:             toPlayer(s.O),
		CreateTime:    timestamppb.New(s.Created),
		UpdateTime:    timestamppb.New(s.Updated),
		Listed:        s.Listed,
		RematchGameId: string(s.Rematch),
	}
	if s.MoveCount > 0 {
		g.LastMove = toPly(s.LastMove)
	}
	if !s.Over() {
		g.Deadline = timestamppb.New(s.Deadline())
	}
	for _, c := range s.Line {
		g.WinningLine = append(g.WinningLine, &pb.Cell{Row: new(int32(c.Row)), Col: new(int32(c.Col))})
	}
	return g
}

func toRows(s *match.Snapshot) []string {
	size := s.Rules.Size
	cells := bytes.Repeat([]byte(engine.None.String()), size*size)
	for _, m := range s.Moves() {
		cells[m.Cell.Row*size+m.Cell.Col] = m.Mark.String()[0]
	}
	board, rows := string(cells), make([]string, size)
	for i := range rows {
		rows[i] = board[i*size : (i+1)*size]
	}
	return rows
}

func toStatus(s *match.Snapshot) pb.GameStatus {
	switch {
	case !s.Over():
		return pb.GameStatus_GAME_STATUS_IN_PROGRESS
	case s.Cancelled():
		return pb.GameStatus_GAME_STATUS_CANCELLED
	case s.Winner == engine.X:
		return pb.GameStatus_GAME_STATUS_X_WON
	case s.Winner == engine.O:
		return pb.GameStatus_GAME_STATUS_O_WON
	default:
		return pb.GameStatus_GAME_STATUS_DRAW
	}
}

func toMark(m engine.Mark) pb.Mark { return marks[m] }

func toPly(m engine.Move) *pb.Ply {
	return &pb.Ply{Row: new(int32(m.Cell.Row)), Col: new(int32(m.Cell.Col)), Mark: toMark(m.Mark)}
}

func toPlies(s *match.Snapshot) []*pb.Ply {
	plies := make([]*pb.Ply, s.MoveCount)
	for i, move := range s.Moves() {
		plies[i] = toPly(move)
	}
	return plies
}

func toPlayer(p *match.Player) *pb.Player {
	if p == nil {
		return nil
	}
	return &pb.Player{Id: p.ID, Name: p.Name, Computer: pb.ComputerLevel(p.Computer)}
}
