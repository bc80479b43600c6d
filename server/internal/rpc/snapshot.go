package rpc

import (
	"bytes"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
)

var (
	marks = [...]pb.Mark{engine.X: pb.Mark_MARK_X, engine.O: pb.Mark_MARK_O}

	statuses = [...]pb.GameStatus{
		match.Undecided: pb.GameStatus_GAME_STATUS_IN_PROGRESS,
		match.XWon:      pb.GameStatus_GAME_STATUS_X_WON,
		match.OWon:      pb.GameStatus_GAME_STATUS_O_WON,
		match.Drawn:     pb.GameStatus_GAME_STATUS_DRAW,
		match.Canceled:  pb.GameStatus_GAME_STATUS_CANCELLED,
	}
)

func toGame(s *match.Snapshot) *pb.Game {
	g := &pb.Game{
		Id:                string(s.ID),
		Version:           int32(s.Version),
		Rules:             toRules(s.Setup.Rules),
		Rows:              toRows(s),
		Status:            statuses[s.Result.Outcome],
		Turn:              marks[s.Turn()],
		MoveCount:         new(int32(s.MoveCount)),
		WinningLine:       toCells(s.WinningLine),
		ForbiddenCells:    toCells(s.ForbiddenCells()),
		EndReason:         pb.EndReason(s.Result.Reason),
		X:                 toPlayer(s.Seats.X),
		O:                 toPlayer(s.Seats.O),
		Deadline:          toTime(s.Deadline(nil)),
		CreateTime:        timestamppb.New(s.Created),
		UpdateTime:        timestamppb.New(s.Updated),
		Listed:            s.Setup.Listed,
		RematchGameId:     string(s.Rematch),
		RematchOfferCount: int32(s.RematchOffers),
		Declined:          s.Declined(),
		SeatReserved:      s.Reserved(),
		PreviousGameId:    string(s.Setup.Previous),
		DrawOffer:         marks[s.DrawOffer],
		OpeningMoveCount:  int32(len(s.Setup.Opening)),
		TournamentId:      string(s.Setup.Tournament),
		ClockRunning:      s.ClockRunning(),
		Swap2:             toSwap2(s),
	}
	if s.Setup.Rules.Clock.Enabled() {
		g.XTimeLeft = durationpb.New(s.TimeLeft(engine.X))
		g.OTimeLeft = durationpb.New(s.TimeLeft(engine.O))
	}
	if s.IllegalMove != nil {
		g.IllegalMove = toPly(*s.IllegalMove)
	}
	if s.MoveCount > 0 {
		g.LastMove = toPly(s.LastMove)
	}
	return g
}

func toRules(r match.Rules) *pb.Rules {
	rules := &pb.Rules{
		Size: new(int32(r.Size)), WinLength: new(int32(r.WinLength)), Variant: pb.Variant(r.Variant),
		MoveTimeout: durationpb.New(r.MoveTimeout), FairOpening: r.FairOpening, Strict: r.Strict,
		OpeningRule: pb.OpeningRule(r.OpeningRule),
	}
	if r.Clock.Enabled() {
		rules.Clock = &pb.Clock{Initial: durationpb.New(r.Clock.Initial), Increment: durationpb.New(r.Clock.Increment)}
	}
	return rules
}

func toCells(cells []engine.Cell) (list []*pb.Cell) {
	for _, c := range cells {
		list = append(list, &pb.Cell{Row: new(int32(c.Row)), Col: new(int32(c.Col))})
	}
	return list
}

func toRows(s *match.Snapshot) []string {
	size := s.Setup.Rules.Size
	cells := bytes.Repeat([]byte(engine.None.String()), size*size)
	letters := [...]byte{engine.X: engine.X.String()[0], engine.O: engine.O.String()[0]}
	for i := range s.MoveCount {
		m := s.Move(i)
		cells[m.Cell.Row*size+m.Cell.Col] = letters[m.Mark]
	}
	board := string(cells)
	rows := make([]string, size)
	for i := range rows {
		rows[i] = board[i*size : (i+1)*size]
	}
	return rows
}

// toTime converts a time to a timestamp. It returns nil for the zero time.
func toTime(t time.Time) *timestamppb.Timestamp {
	if t.IsZero() {
		return nil
	}
	return timestamppb.New(t)
}

func toPly(m engine.Move) *pb.Ply {
	return &pb.Ply{Row: new(int32(m.Cell.Row)), Col: new(int32(m.Cell.Col)), Mark: marks[m.Mark]}
}

// toCellIndexes returns a game's moves in the format of Turn.moves: row*size + col.
func toCellIndexes(s *match.Snapshot) []int32 {
	indexes := make([]int32, s.MoveCount)
	for i := range indexes {
		cell := s.Move(i).Cell
		indexes[i] = int32(cell.Row*s.Setup.Rules.Size + cell.Col)
	}
	return indexes
}

// toPlies returns a game's moves, how long each took, and how long each step of its opening rule took.
func toPlies(s *match.Snapshot) (plies []*pb.Ply, moveTimes, stepTimes []*durationpb.Duration) {
	plies = make([]*pb.Ply, s.MoveCount)
	for i := range plies {
		plies[i] = toPly(s.Move(i))
	}
	return plies, toDurations(s.Times()), toDurations(s.StepTimes())
}

func toDurations(times []time.Duration) []*durationpb.Duration {
	list := make([]*durationpb.Duration, len(times))
	for i, d := range times {
		list[i] = durationpb.New(d)
	}
	return list
}

func toPlayer(p *match.Player) *pb.Player {
	if p == nil {
		return nil
	}
	return &pb.Player{Id: p.ID, Name: p.Name, Computer: pb.ComputerLevel(p.Computer)}
}
