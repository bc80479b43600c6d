package rpc

import (
	"cmp"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/referee"
)

const (
	day = 24 * time.Hour

	maxMoveTimeout     = 30 * day
	defaultMoveTimeout = 7 * day
	maxRequestID       = 64
)

// A fieldError refuses one field of a request.
type fieldError struct{ field, problem string }

func (e *fieldError) Error() string { return e.field + " " + e.problem }

func badField(field, format string, args ...any) error {
	return &fieldError{field, fmt.Sprintf(format, args...)}
}

func readID(text string) (match.ID, error) {
	if text == "" {
		return "", badField("game_id", "is required")
	}
	id, ok := match.ParseID(text)
	if !ok {
		return "", referee.ErrGameNotFound
	}
	return id, nil
}

func readMark(field string, m pb.Mark) (engine.Mark, error) {
	switch m {
	case pb.Mark_MARK_UNSPECIFIED:
		return engine.None, nil
	case pb.Mark_MARK_X:
		return engine.X, nil
	case pb.Mark_MARK_O:
		return engine.O, nil
	default:
		return engine.None, badField(field, "must be MARK_X or MARK_O, not %d", m)
	}
}

func readRules(r *pb.Rules, timeout time.Duration) (match.Rules, error) {
	r = cmp.Or(r, &pb.Rules{})
	size := valueOr(r.Size, 3)
	winLength := valueOr(r.WinLength, size)
	if r.MoveTimeout != nil {
		timeout = r.MoveTimeout.AsDuration()
	}
	rules := match.Rules{Size: int(size), WinLength: int(winLength), MoveTimeout: timeout}
	switch {
	case size < 1 || size > referee.MaxSize:
		return rules, badField("rules.size", "must be 1 to %d, not %d", referee.MaxSize, size)
	case winLength < 1 || winLength > size:
		return rules, badField("rules.win_length", "must be 1 to the size, %d, not %d", size, winLength)
	case timeout < time.Second || timeout > maxMoveTimeout || r.MoveTimeout != nil && !r.MoveTimeout.IsValid():
		return rules, badField("rules.move_timeout", "must be 1 second to 30 days, not %v", timeout)
	}
	return rules, nil
}

// valueOr returns an optional field, or its default if it is unset.
func valueOr(field *int32, byDefault int32) int32 {
	if field == nil {
		return byDefault
	}
	return *field
}

func checkRequestID(id string) error {
	if utf8.RuneCountInString(id) > maxRequestID {
		return badField("request_id", "must have at most %d characters", maxRequestID)
	}
	return nil
}

func readSetup(me *match.Player, req *pb.CreateGameRequest) (match.Setup, error) {
	rules, rulesErr := readRules(req.GetRules(), defaultMoveTimeout)
	side, markErr := readMark("mark", req.GetMark())
	if err := cmp.Or(rulesErr, markErr); err != nil {
		return match.Setup{}, err
	}
	var opponent *match.Player
	switch level := bot.Level(req.GetComputer()); { // Levels have the same numbers on the wire.
	case level >= bot.Easy && level <= bot.Hard:
		opponent = match.Computer(level)
	case level != 0:
		return match.Setup{}, badField("computer", "has no level %d", level)
	case req.GetBothSides():
		opponent = me
	}
	side = cmp.Or(side, engine.X)
	seats := match.Seats{}.With(side, me).With(side.Opponent(), opponent)
	return match.Setup{Rules: rules, Listed: req.GetListed(), Seats: seats}, nil
}

func readMove(me *match.Player, req *pb.MoveRequest) (match.Move, error) {
	side, err := readMark("player", req.GetPlayer())
	switch {
	case req.Row == nil:
		err = badField("row", "is required")
	case req.Col == nil:
		err = badField("col", "is required")
	case req.GetMoveNumber() < 0:
		err = badField("move_number", "must not be negative")
	}
	cell := engine.Cell{Row: int(req.GetRow()), Col: int(req.GetCol())}
	return match.Move{By: me, Cell: cell, Side: side, Number: int(req.GetMoveNumber())}, err
}
