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

// A Brain runs the built-in computer as a Gomocup engine. "Brain" is the protocol's term for an engine.
type Brain struct {
	Level bot.Level
	// Version is reported in the reply to ABOUT.
	Version string
}

// A session is the state of one call to Serve. A command that fails leaves the state unchanged.
type session struct {
	Brain
	lines *bufio.Scanner
	// size is zero until START.
	size int
	// own holds the brain's stones, and others holds its opponent's.
	own, others []engine.Cell
	// info holds the numeric values received in INFO commands, by upper-case key.
	info map[string]int64
}

// Serve reads a manager's commands from in and writes the replies to out, until it receives END or the
// input ends. It writes only in reply to a command.
func (b Brain) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	s := &session{Brain: b, lines: newScanner(in), info: map[string]int64{}}
	for s.lines.Scan() {
		command, argument := split(strings.TrimPrefix(s.lines.Text(), "\ufeff"))
		if command == "END" {
			return nil
		}
		reply, err := s.handle(ctx, command, argument)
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

func (s *session) handle(ctx context.Context, command, argument string) (reply string, err error) {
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
			return "", fmt.Errorf("invalid move %.20q: expected X,Y such as 7,7", argument)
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
	case "SWAP2BOARD":
		return s.swap2(ctx)
	case "YXBOARD":
		_, _, _ = s.readBoard() // Skip the board, so that its lines are not read as commands.
	}
	return fmt.Sprintf("UNKNOWN command %.20q is not supported", command), nil
}

// start starts a new game. The argument is the board size, in the form "15", "15,15" or "15 15".
func (s *session) start(argument string) error {
	sides := strings.FieldsFunc(argument, func(c rune) bool { return c == ',' || c == ' ' })
	size, err := strconv.Atoi(strings.Join(slices.Compact(sides), ","))
	if err != nil || size < WinLength || size > bot.MaxSize {
		return fmt.Errorf("the board must be square with a size of %d to %d, not %.20q",
			WinLength, bot.MaxSize, argument)
	}
	s.size, s.own, s.others = size, nil, nil
	return nil
}

// readBoard reads the stones of a BOARD command.
func (s *session) readBoard() (own, others []engine.Cell, err error) {
	err = s.readUntilDone(func(line string) error {
		comma := max(0, strings.LastIndex(line, ","))
		cell, ok := parsePoint(line[:comma])
		switch owner := strings.Trim(line[comma:], ", "); {
		case ok && owner == "1":
			own = append(own, cell)
		case ok && owner == "2":
			others = append(others, cell)
		default:
			return fmt.Errorf("invalid stone %.20q: expected X,Y,OWNER such as 7,7,1 or 7,7,2", line)
		}
		return nil
	})
	return own, others, err
}

// readUntilDone calls addStone with each line of a list of stones. It always reads up to DONE, even after an error.
func (s *session) readUntilDone(addStone func(line string) error) (err error) {
	count := 0
	for s.lines.Scan() {
		switch line := strings.TrimSpace(s.lines.Text()); {
		case strings.EqualFold(line, "DONE"):
			return err
		case line == "", err != nil:
		case count > bot.MaxSize*bot.MaxSize:
			err = errors.New("there are more stones than cells")
		default:
			count++
			err = addStone(line)
		}
	}
	return errors.New("the input ended before DONE")
}

func (s *session) takeBack(argument string) error {
	cell, ok := parsePoint(argument)
	if !ok || !slices.Contains(s.own, cell) && !slices.Contains(s.others, cell) {
		return fmt.Errorf("there is no stone at %.20q", argument)
	}
	isCell := func(c engine.Cell) bool { return c == cell }
	s.own = slices.DeleteFunc(s.own, isCell)
	s.others = slices.DeleteFunc(s.others, isCell)
	return nil
}

// move chooses a move in the position with the given stones. On success, that position and the move become
// the session's board.
func (s *session) move(ctx context.Context, own, others []engine.Cell) (string, error) {
	board, err := s.position(own, others)
	if err != nil {
		return "", err
	}
	cell, err := s.player().Move(ctx, board)
	if err != nil {
		return "", err
	}
	own = append(own, cell)
	s.own, s.others = own, others
	return Point(cell), nil
}

// position is like setUp, with the rules that the manager has set.
func (s *session) position(own, others []engine.Cell) (*engine.Game, error) {
	if s.size == 0 {
		return nil, errors.New("send START before asking for a move")
	}
	variant := slices.Index(ruleCodes, s.info["RULE"])
	if variant < 0 {
		return nil, fmt.Errorf("this engine plays rules 0 (freestyle), 1 (exactly five) and 4 (renju), but not rule %d",
			s.info["RULE"])
	}
	return setUp(engine.Rules{Size: s.size, WinLength: WinLength, Variant: engine.Variant(variant)}, own, others)
}

// setUp returns a game with the given stones. own holds the stones of the side to move, and others holds its
// opponent's. The stones may be in any order.
func setUp(rules engine.Rules, own, others []engine.Cell) (*engine.Game, error) {
	sides := [2][]engine.Cell{own, others}
	if len(others) == len(own)+1 {
		sides = [2][]engine.Cell{others, own}
	} else if len(others) != len(own) {
		return nil, fmt.Errorf("invalid position: the stone counts are %d for the side to move and %d for the other",
			len(own), len(others))
	}
	var cells []engine.Cell
	for i := range len(own) + len(others) {
		// Check the cells here, because the errors of engine.Arrange do not use the protocol's coordinates.
		switch cell := sides[i%2][i/2]; {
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

// player returns the computer with the settings that the manager has sent.
func (s *session) player() bot.Player {
	threads := min(max(s.info["THREAD_NUM"], 1), math.MaxInt32)
	return bot.Player{Level: s.Level, ThinkTime: s.thinkTime(), Threads: int(threads)}
}

// thinkTime returns the time to spend on the next move. Managers enforce their limits strictly, so it leaves a
// safety margin: a fifth of the per-move limit, plus a small overhead. If the manager has set no limit, it returns
// zero, which selects the computer's default.
func (s *session) thinkTime() time.Duration {
	const movesToGo, overheadMs = 20, 10
	var limitsMs []int64
	if turn, reported := s.info["TIMEOUT_TURN"]; reported {
		limitsMs = append(limitsMs, turn-turn/5)
	}
	if left, reported := s.info["TIME_LEFT"]; reported && left < math.MaxInt32 {
		limitsMs = append(limitsMs, left/movesToGo)
	} else if game := s.info["TIMEOUT_MATCH"]; !reported && game > 0 {
		// The manager does not report the remaining time, so divide the total among the most moves one side can make.
		limitsMs = append(limitsMs, game/int64(s.size*s.size/2))
	}
	if limitsMs == nil {
		return 0
	}
	return max(1, time.Duration(min(max(0, slices.Min(limitsMs))-overheadMs, math.MaxInt32))*time.Millisecond)
}
