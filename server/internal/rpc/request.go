package rpc

import (
	"cmp"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/validate"
	"github.com/tictactoe/tictactoe/server/internal/games"
)

const (
	maxRequestIDLength = 64
	notWithFairOpening = "cannot be combined with rules.fair_opening, which makes the server choose the opening"
	notWithOpeningRule = "cannot be combined with rules.opening_rule"
)

// A fieldError reports an invalid field in a request.
type fieldError struct{ field, problem string }

func (e *fieldError) Error() string { return e.field + " " + e.problem }

// BadField returns an error for an invalid field in a request. The message is the field's name followed by the
// formatted text, such as "must not be negative".
func BadField(field, format string, args ...any) error {
	return &fieldError{field, fmt.Sprintf(format, args...)}
}

// inField adds the name of the enclosing field to an error from BadField. It returns any other error unchanged.
func inField(parent string, err error) error {
	if e, ok := errors.AsType[*fieldError](err); ok {
		return &fieldError{parent + "." + e.field, e.problem}
	}
	return err
}

// checkEnum returns an error unless value is one of the values that its enum defines.
func checkEnum(field string, value protoreflect.Enum) error {
	if value.Descriptor().Values().ByNumber(value.Number()) == nil {
		return BadField(field, "has the unknown value %d", value.Number())
	}
	return nil
}

var errNegativeNumber = BadField("move_number", "must not be negative")

func readID(text string) (match.ID, error) {
	if text == "" {
		return "", BadField("game_id", "is required")
	}
	id, ok := match.ParseID(text)
	if !ok {
		return "", games.ErrNotFound
	}
	return id, nil
}

// readOptionalID parses a field that is either empty or a game id.
func readOptionalID(field, text string) (match.ID, error) {
	id, ok := match.ParseID(text)
	if !ok && text != "" {
		return "", BadField(field, "is not a valid game id")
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
		return engine.None, BadField(field, "must be MARK_X or MARK_O, not %d", m)
	}
}

// readRules validates rules and fills in their defaults. timeout is the default move timeout for a game without a
// clock.
func readRules(r *pb.Rules, timeout time.Duration) (match.Rules, error) {
	r = cmp.Or(r, &pb.Rules{})
	size := valueOr(r.Size, 3)
	winLength := valueOr(r.WinLength, size)
	if r.GetVariant() == pb.Variant_VARIANT_RENJU {
		size, winLength = valueOr(r.Size, 15), valueOr(r.WinLength, 5)
	}
	if r.MoveTimeout != nil {
		timeout = r.MoveTimeout.AsDuration()
	} else if r.Clock != nil {
		timeout = match.DefaultMoveTimeout
	}
	if err := checkEnum("rules.variant", r.GetVariant()); err != nil {
		return match.Rules{}, err
	}
	if err := checkEnum("rules.opening_rule", r.GetOpeningRule()); err != nil {
		return match.Rules{}, err
	}
	rules := match.Rules{
		Size: int(size), WinLength: int(winLength),
		// The engine's variants and opening rules have the same numbers as the protobuf enums.
		Variant: engine.Variant(r.GetVariant()), OpeningRule: engine.OpeningRule(r.GetOpeningRule()),
		MoveTimeout: timeout, FairOpening: r.GetFairOpening(), Strict: r.GetStrict(),
		Clock: match.Clock{
			Initial: r.GetClock().GetInitial().AsDuration(), Increment: r.GetClock().GetIncrement().AsDuration(),
		},
	}
	err := checkGivenTimes(r)
	if err == nil {
		err = rules.Validate(match.MaxServerSize)
	}
	if invalid, ok := errors.AsType[*validate.Error](err); ok {
		err = &fieldError{"rules." + string(invalid.Rule), invalid.Problem}
	}
	return rules, err
}

// checkGivenTimes rejects the errors that Rules.Validate cannot detect: a malformed duration, and a duration that is
// explicitly set to zero.
func checkGivenTimes(r *pb.Rules) error {
	for _, given := range []struct {
		rule     validate.Rule
		value    *durationpb.Duration
		positive bool
	}{
		{validate.MoveTimeout, r.GetMoveTimeout(), r.GetMoveTimeout() != nil},
		{validate.ClockInitial, r.GetClock().GetInitial(), r.GetClock() != nil},
		{validate.ClockIncrement, r.GetClock().GetIncrement(), false},
	} {
		if given.positive {
			if err := match.ValidateTime(given.rule, given.value.AsDuration(), match.MinTime); err != nil {
				return err
			}
		}
		if given.value != nil && !given.value.IsValid() {
			return validate.Errorf(given.rule, "is not a valid duration")
		}
	}
	return nil
}

func readOpening(field string, cells []*pb.Cell, rules match.Rules) ([]engine.Cell, error) {
	if rules.FairOpening && len(cells) > 0 {
		return nil, BadField(field, notWithFairOpening)
	}
	if rules.OpeningRule != engine.NoOpeningRule && len(cells) > 0 {
		return nil, BadField(field, notWithOpeningRule)
	}
	opening, err := readCells(field, cells)
	if err != nil {
		return nil, err
	}
	if _, err := rules.Start(opening); err != nil {
		return nil, BadField(field, "%v", err)
	}
	return opening, nil
}

func readCells(field string, list []*pb.Cell) (cells []engine.Cell, err error) {
	for i, c := range list {
		if c.Row == nil || c.Col == nil {
			return nil, BadField(field, "is missing the row or col of move %d", i+1)
		}
		cells = append(cells, engine.Cell{Row: int(c.GetRow()), Col: int(c.GetCol())})
	}
	return cells, nil
}

// valueOr returns the value of an optional field, or fallback if the field is not set.
func valueOr(field *int32, fallback int32) int32 {
	if field == nil {
		return fallback
	}
	return *field
}

func checkRequestID(id string) error {
	if utf8.RuneCountInString(id) > maxRequestIDLength {
		return BadField("request_id", "must have at most %d characters", maxRequestIDLength)
	}
	return nil
}

func readLevel(field string, given pb.ComputerLevel) (bot.Level, error) {
	if given < pb.ComputerLevel_COMPUTER_LEVEL_EASY || given > pb.ComputerLevel_COMPUTER_LEVEL_EXPERT {
		return 0, BadField(field, "has the unknown level %d", given)
	}
	return bot.Level(given), nil // The bot's levels have the same numbers as the protobuf enum.
}

func readSetup(me *match.Player, req *pb.CreateGameRequest) (match.Setup, error) {
	rules, err := readRules(req.GetRules(), match.DefaultMoveTimeout)
	if err != nil {
		return match.Setup{}, err
	}
	side, err := readMark("mark", req.GetMark())
	if err != nil {
		return match.Setup{}, err
	}
	opening, err := readOpening("opening", req.GetOpening(), rules)
	if err != nil {
		return match.Setup{}, err
	}
	var opponent *match.Player
	if req.GetComputer() != 0 {
		level, err := readLevel("computer", req.GetComputer())
		if err != nil {
			return match.Setup{}, err
		}
		opponent = match.Computer(level)
	} else if req.GetBothSides() {
		if rules.OpeningRule != engine.NoOpeningRule {
			return match.Setup{}, BadField("both_sides", notWithOpeningRule)
		}
		opponent = me
	}
	side = cmp.Or(side, engine.X)
	seats := match.Seats{}.With(side, me).With(side.Opponent(), opponent)
	return match.Setup{Rules: rules, Listed: req.GetListed(), Seats: seats, Opening: opening}, nil
}

func readMove(me *match.Player, req *pb.MoveRequest) (match.Move, error) {
	side, err := readMark("player", req.GetPlayer())
	switch {
	case req.Row == nil:
		err = BadField("row", "is required")
	case req.Col == nil:
		err = BadField("col", "is required")
	case req.GetMoveNumber() < 0:
		err = errNegativeNumber
	}
	cell := engine.Cell{Row: int(req.GetRow()), Col: int(req.GetCol())}
	move := match.Move{By: me, Cell: cell, Side: side, Number: int(req.GetMoveNumber()), OfferDraw: req.GetOfferDraw()}
	return move, err
}
