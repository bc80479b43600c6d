package gomocup

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// A Brain is our computer as an engine.
type Brain struct {
	Level bot.Level
	// Version is for the answer to ABOUT.
	Version string
}

// A session is a brain at work. Commands that change it do so only if they succeed.
type session struct {
	Brain
	lines *bufio.Scanner
	// size is zero until START.
	size int
	// own and others are the stones of the brain and of its opponent.
	own, others []engine.Cell
	// info holds the numbers that INFO has given, by their keys.
	info map[string]int64
}

// Serve obeys a manager until it says END or its input ends. It says nothing unasked.
func (b Brain) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	s := &session{Brain: b, lines: newScanner(in), info: map[string]int64{}}
	for s.lines.Scan() {
		command, argument := split(strings.TrimPrefix(s.lines.Text(), "\ufeff"))
		if command == "END" {
			return nil
		}
		reply, err := s.obey(ctx, command, argument)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			reply = "ERROR " + err.Error()
		}
		if reply != "" {
			if _, err := fmt.Fprintln(out, reply); err != nil {
				return err
			}
		}
	}
	return s.lines.Err()
}

func (s *session) obey(ctx context.Context, command, argument string) (reply string, err error) {
	switch command {
	case "":
		return "", nil
	case "ABOUT":
		return fmt.Sprintf("name=%q, version=%q", "tictactoe "+s.Level.String(), s.Version), nil
	case "INFO":
		key, value := split(argument)
		if n, err := strconv.ParseInt(value, 10, 64); err == nil {
			s.info[key] = n
		}
		return "", nil
	case "START", "RECTSTART":
		return "OK", s.start(argument)
	case "RESTART":
		return "OK", s.start(strconv.Itoa(s.size))
	case "BEGIN":
		return s.move(ctx, s.own, s.others)
	case "TURN":
		cell, ok := parsePoint(argument)
		if !ok {
			return "", fmt.Errorf("a move is like 7,7, not %.20q", argument)
		}
		return s.move(ctx, s.own, append(slices.Clip(s.others), cell))
	case "BOARD":
		own, others, err := s.readBoard()
		if err != nil {
			return "", err
		}
		return s.move(ctx, own, others)
	case "TAKEBACK":
		return "OK", s.takeBack(argument)
	case "SWAP2BOARD", "YXBOARD":
		_, _, _ = s.readBoard() // Its lines must not be taken for commands.
	}
	return fmt.Sprintf("UNKNOWN %.20q is not a command that this engine has", command), nil
}

// start takes "15", or "15,15" or "15 15".
func (s *session) start(argument string) error {
	sides := strings.FieldsFunc(argument, func(c rune) bool { return c == ',' || c == ' ' })
	size, err := strconv.Atoi(strings.Join(slices.Compact(sides), ","))
	if err != nil || size < WinLength || size > bot.MaxSize {
		return fmt.Errorf("the board must be a square of %d to %d, not %.20q", WinLength, bot.MaxSize, argument)
	}
	s.size, s.own, s.others = size, nil, nil
	return nil
}

// readBoard reads as far as DONE, even past a line that is wrong.
func (s *session) readBoard() (own, others []engine.Cell, err error) {
	for s.lines.Scan() {
		line := strings.TrimSpace(s.lines.Text())
		comma := max(0, strings.LastIndex(line, ","))
		cell, ok := parsePoint(line[:comma])
		switch owner := strings.Trim(line[comma:], ", "); {
		case line == "":
		case strings.EqualFold(line, "DONE"):
			return own, others, err
		case len(own)+len(others) > bot.MaxSize*bot.MaxSize:
			err = errors.New("there are more stones than cells")
		case ok && owner == "1":
			own = append(own, cell)
		case ok && owner == "2":
			others = append(others, cell)
		default:
			err = fmt.Errorf("a stone is like 7,7,1 or 7,7,2, not %.20q", line)
		}
	}
	return nil, nil, errors.New("the board has no DONE")
}

func (s *session) takeBack(argument string) error {
	cell, ok := parsePoint(argument)
	if !ok || !slices.Contains(s.own, cell) && !slices.Contains(s.others, cell) {
		return fmt.Errorf("there is no stone at %.20q", argument)
	}
	isIt := func(c engine.Cell) bool { return c == cell }
	s.own = slices.DeleteFunc(s.own, isIt)
	s.others = slices.DeleteFunc(s.others, isIt)
	return nil
}

// move plays in the position that some stones make, which becomes the session's.
func (s *session) move(ctx context.Context, own, others []engine.Cell) (string, error) {
	if s.size == 0 {
		return "", errors.New("START must come first")
	}
	variant := slices.Index(ruleCodes, s.info["RULE"])
	if variant < 0 {
		return "", fmt.Errorf("this engine plays rules 0 (freestyle), 1 (exactly five) and 4 (renju), and not rule %d", s.info["RULE"])
	}
	board, err := setUp(engine.Rules{Size: s.size, WinLength: WinLength, Variant: engine.Variant(variant)}, own, others)
	if err != nil {
		return "", err
	}
	cell, err := bot.Player{Level: s.Level, ThinkTime: s.thinkTime()}.Move(ctx, board)
	if err != nil {
		return "", err
	}
	s.own, s.others = own, others
	s.own = append(s.own, cell)
	return Point(cell), nil
}

// setUp returns the board on which the owner of some stones is to move. They may be in any order.
func setUp(rules engine.Rules, own, others []engine.Cell) (*engine.Game, error) {
	sides := [2][]engine.Cell{own, others}
	if len(others) == len(own)+1 {
		sides = [2][]engine.Cell{others, own}
	} else if len(others) != len(own) {
		return nil, fmt.Errorf("it cannot be the turn of the side with %d stones against %d", len(own), len(others))
	}
	var cells []engine.Cell
	for i := range len(own) + len(others) {
		switch cell := sides[i%2][i/2]; { // The engine's own words would name the cell in our notation.
		case !notation.Default.On(rules.Size).Contains(cell):
			return nil, fmt.Errorf("%s is %w", Point(cell), engine.ErrOffBoard)
		case slices.Contains(cells, cell):
			return nil, fmt.Errorf("%s is %w", Point(cell), engine.ErrOccupied)
		default:
			cells = append(cells, cell)
		}
	}
	return engine.Arrange(rules, cells)
}

// thinkTime keeps back a fifth of a move's time and a little more, as a manager's
// limits are hard. Zero, where it has given none, is the computer's own default.
func (s *session) thinkTime() time.Duration {
	const movesToCome, overheadMs = 20, 10
	var limitsMs []int64
	if turn, told := s.info["TIMEOUT_TURN"]; told {
		limitsMs = append(limitsMs, turn-turn/5)
	}
	if left, told := s.info["TIME_LEFT"]; told && left < math.MaxInt32 {
		limitsMs = append(limitsMs, left/movesToCome)
	} else if game := s.info["TIMEOUT_MATCH"]; !told && game > 0 {
		limitsMs = append(limitsMs, game/int64(s.size*s.size/2)) // Nobody tells what is left, so each move takes its share.
	}
	if limitsMs == nil {
		return 0
	}
	return max(1, time.Duration(min(max(0, slices.Min(limitsMs))-overheadMs, math.MaxInt32))*time.Millisecond)
}
